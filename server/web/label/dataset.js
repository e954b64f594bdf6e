// The chosen dataset, and reading it.

import { get } from "../api.js";
import { store } from "./state.js";

/** @import { Label, Overview } from "../schema.js" */

/**
 * One step, while it is open.
 * @typedef {{update?: (overview: Overview) => void, close?: () => void}} Page
 */

/** Nobody has looked at what has been on show for less than this. */
export const GLANCE_MS = 400;

export const SOURCES = {
  model: "model-labelled",
  imported: "as imported",
  person: "checked by a person",
};

/** Of a whole picture. */
export const STATES = { ...SOURCES, model: "not checked yet" };

/** @param {string} [rest] */
export const path = (rest) => `datasets/${store.state.dataset}${rest ? `/${rest}` : ""}`;

/** @param {number} id */
export const imageOf = (id) => `/api/${path(`pictures/${id}/image`)}`;

/** Reads only after every edit so far has been saved. */
export function read(/** @type {string} */ rest) {
  const address = path(rest);
  return store.state.saving.then(() => get(address));
}

/**
 * @param {Label[]} labels
 * @param {number} at may be one past the end
 * @param {Partial<Label> | null} change null removes it
 * @returns {Label[]}
 */
export function withLabel(labels, at, change) {
  if (!change) return labels.toSpliced(at, 1);
  return labels.toSpliced(at, 1, { ...labels[at], source: "person", ...change });
}

/** @param {Partial<Record<string, number>>} counts */
export const total = (counts) => Object.values(counts).reduce((sum = 0, n = 0) => sum + n, 0) ?? 0;
