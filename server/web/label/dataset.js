// The chosen dataset, and saving edits to its pictures with a way back.

import { get, request } from "../api.js";

/**
 * @typedef {"model" | "person" | "imported"} Source
 * @typedef {{box: number[], face: number, source: Source}} Label
 * @typedef {{box: number[], read: number, face: number, label: number | null}} Finding
 * @typedef {{box: number[], probabilities: number[], counted: boolean}} Read
 *
 * @typedef {object} Sheet
 * @property {number} id
 * @property {string} name
 * @property {number} revision
 * @property {Source} source
 * @property {Label[]} labels
 * @property {Read[]} seen
 * @property {Finding[]} findings
 *
 * @typedef {object} Counts
 * @property {Partial<Record<Source, number>>} pictures
 * @property {Partial<Record<Source, number>>} labels
 * @property {Record<number, number>} faces
 * @property {Record<string, number>} colours
 * @property {number} findings
 * @property {number} top_faces
 *
 * @typedef {object} Job
 * @property {boolean} running
 * @property {string} label
 * @property {number} done
 * @property {number} total
 * @property {string} outcome
 * @property {string[]} notes
 * @property {string[]} unclear
 *
 * @typedef {{counts: Counts, job: Job, capturing: boolean}} Overview
 * @typedef {{update?: (overview: Overview) => void, close?: () => void}} Page
 */

export const SOURCES = {
  model: "model-labelled",
  imported: "as imported",
  person: "checked by a person",
};

/** Of a whole picture. */
export const STATES = { ...SOURCES, model: "not checked yet" };

let base = "";
/** @type {Pick<Sheet, "id" | "labels" | "source">[]} */
let undoable = [];
/** @type {Promise<unknown>} */
let saving = Promise.resolve();

/** @param {string} id */
export function choose(id) {
  [base, undoable] = [`datasets/${id}`, []];
}

export function forgetEdits() {
  undoable = [];
}

/** @param {string} [rest] */
export const path = (rest) => (rest ? `${base}/${rest}` : base);

/** @param {number} id */
export const imageOf = (id) => `/api/${path(`pictures/${id}/image`)}`;

/** Reads only after every edit so far has been saved. */
export const read = (/** @type {string} */ rest) => saving.then(() => get(path(rest)));

export const unsaved = { count: 0 };

/**
 * Changes the sheet at once, and saves it after any earlier edits.
 * @param {Sheet} sheet
 * @param {Partial<Pick<Sheet, "labels" | "source">> & {dismiss?: number}} change
 * @returns {Promise<boolean>} whether it was saved
 */
export function edit(sheet, change) {
  undoable.push({ id: sheet.id, labels: sheet.labels, source: sheet.source });
  return save(sheet, change);
}

/** @type {typeof edit} */
function save(sheet, change) {
  const body = { labels: sheet.labels, source: sheet.source, ...change };
  const address = path(`pictures/${sheet.id}`);
  [sheet.labels, sheet.source] = [body.labels, body.source];
  unsaved.count++;
  const saved = saving.then(async () => {
    const stored = await request("PUT", address, { ...body, revision: sheet.revision });
    if (stored) [sheet.revision, sheet.findings] = [stored.revision, stored.findings];
    unsaved.count--;
    return Boolean(stored);
  });
  saving = saved;
  return saved;
}

/** @returns {Promise<Sheet | null>} the picture whose latest edit was taken back */
export async function undo() {
  const before = undoable.pop();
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
