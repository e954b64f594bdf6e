// The chosen dataset, and saving edits to its pictures with a way back.

import { get, request } from "../api.js";
import { store } from "./state.js";

/** @import { Label, Overview, Sheet } from "../schema.js" */

/**
 * One step, while it is open.
 * @typedef {{update?: (overview: Overview) => void, close?: () => void}} Page
 */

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
export const read = (/** @type {string} */ rest) => store.state.saving.then(() => get(path(rest)));

/**
 * Changes the sheet at once, and saves it after any earlier edits.
 * @param {Sheet} sheet
 * @param {Partial<Pick<Sheet, "labels" | "source">> & {dismiss?: number}} change
 * @returns {Promise<boolean>} whether it was saved
 */
export function edit(sheet, change) {
  const { id, labels, source } = sheet;
  store.set({ undoable: [...store.state.undoable, { id, labels, source }] });
  return save(sheet, change);
}

/** @type {typeof edit} */
function save(sheet, change) {
  const body = { labels: sheet.labels, source: sheet.source, ...change };
  const address = path(`pictures/${sheet.id}`);
  [sheet.labels, sheet.source] = [body.labels, body.source];
  const saved = store.state.saving.then(async () => {
    const stored = await request("PUT", address, { ...body, revision: sheet.revision });
    if (stored) [sheet.revision, sheet.findings] = [stored.revision, stored.findings];
    store.set({ unsaved: store.state.unsaved - 1 });
    return Boolean(stored);
  });
  store.set({ saving: saved, unsaved: store.state.unsaved + 1 });
  return saved;
}

/** @returns {Promise<Sheet | null>} the picture whose latest edit was taken back */
export async function undo() {
  const before = store.state.undoable.at(-1);
  store.set({ undoable: store.state.undoable.slice(0, -1) });
  const sheet = before && (await read(`pictures/${before.id}`));
  return sheet && (await save(sheet, { labels: before.labels, source: before.source }))
    ? sheet
    : null;
}

/**
 * @param {Label[]} labels
 * @param {number} at may be one past the end
 * @param {Partial<Label> | null} change null removes it
 * @returns {Label[]}
 */
export function withLabel(labels, at, change) {
  if (!change) return labels.toSpliced(at, 1);
  return labels.toSpliced(at, 1, { ...labels[at], ...change, source: "person" });
}

/** @param {Partial<Record<string, number>>} counts */
export const total = (counts) => Object.values(counts).reduce((sum = 0, n = 0) => sum + n, 0) ?? 0;
