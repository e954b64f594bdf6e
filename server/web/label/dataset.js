// The chosen dataset, and reading it.

import { get, post } from "../common/api.js";
import { store } from "./state.js";

/** @import { Label } from "../schema.js" */

export const SOURCES = {
  model: "model-labelled",
  imported: "as imported",
  person: "checked by a person",
};

/** Of a whole picture. */
export const STATES = { ...SOURCES, model: "not checked yet" };

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {string} [rest] */
export const path = (rest) => `datasets/${store.state.dataset}${rest ? `/${rest}` : ""}`;

/** @param {number} id */
export const imageOf = (id) => `/api/${path(`pictures/${id}/image`)}`;

/** Where Check opens that picture, with the die in that box chosen. */
export const checkAt = (/** @type {number} */ picture, /** @type {number[]} */ box) =>
  `#Check/${picture}/${box}`;

/** Null if the step has been left. What it gives holds every edit, even one made meanwhile. */
export async function read(/** @type {string} */ rest) {
  const [address, { visit }] = [path(rest), store.state];
  for (;;) {
    const { saving } = store.state;
    const reply = await saving.then(() => get(address));
    if (visit !== store.state.visit) return null;
    if (saving === store.state.saving) return reply;
  }
}

/** Starts long work, on the labels as they are once every edit is saved. */
export function startJob(/** @type {string} */ job) {
  const address = path(`jobs/${job}`);
  return store.state.saving.then(() => post(address));
}

/**
 * A label's source is that of its class, so moving its box leaves that as it was.
 * @param {Label[]} labels
 * @param {number} at may be one past the end
 * @param {Partial<Label> | null} change null removes it
 * @returns {Label[]}
 */
export function withLabel(labels, at, change) {
  if (!change) return labels.toSpliced(at, 1);
  const source = "face" in change ? "person" : labels[at].source;
  return labels.toSpliced(at, 1, { ...labels[at], source, ...change });
}

/** @param {Partial<Record<string, number>>} counts */
export const total = (counts) => Object.values(counts).reduce((sum = 0, n = 0) => sum + n, 0) ?? 0;
