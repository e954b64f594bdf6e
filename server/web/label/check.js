// Checking pictures one by one, the least sure first.

import { request } from "../common/api.js";
import { complain } from "../common/complaints.js";
import { confirmed } from "../common/confirm.js";
import { make } from "../common/dom.js";
import { nameOf, UNNAMED } from "./classes.js";
import { imageOf, path, read, total, withLabel } from "./dataset.js";
import { forgetEdits, save, undo } from "./saving.js";
import { apply, forgetSheets, known, openSheet } from "./sheets.js";
import { bringIntoView } from "./stage.js";
import { store } from "./state.js";

/** @import { Label, Sheet } from "../schema.js" */

const SURE = 0.85;
const MOST_ZOOM = 8;
/** Nobody has looked at what has been on show for less than this. */
const GLANCE_MS = 400;
const TOO_SOON = "Not accepted: this picture had only just appeared.";

/** @type {string[] | null} the picture and the box to start at, until the pictures are listed */
let wanted = null;
/** @type {(() => unknown)[]} keys and taps for the picture that is opening */
let ahead = [];
/** From when the picture has been on show for long enough to be accepted. */
let seenAt = Infinity;
let [turns, acceptedAt, lastEdited] = [0, 0, 0];

/** @param {...string} details */
export function start(...details) {
  [wanted, ahead] = [details, []];
  forgetSheets(...known.keys());
  bringIntoView();
}

/** Pictures that have come since go at the end, and this one keeps its place. */
export async function update() {
  if (!wanted && total(store.state.counts.pictures) === store.state.queue.length) return;
  /** @type {number[] | null} */
  const ids = await read("queue");
  if (!ids) return;
  const { queue: old, position } = store.state;
  const [had, stored, current] = [new Set(old), new Set(ids), old[position]];
  const kept = old.filter((id) => stored.has(id) || id === current);
  const queue = [...kept, ...ids.filter((id) => !had.has(id))];
  store.set({ queue, position: current ? queue.indexOf(current) : kept.length });
  if (wanted) go(queue.indexOf(Number(wanted[0])), wanted[1]);
  else if (!current && queue[kept.length]) go(kept.length);
  wanted = null;
}

/** @param {() => unknown} action */
export const inTurn = (action) => (store.state.opening ? ahead.push(action) : action());

const editable = () => (store.state.opening ? null : store.state.sheet);

/** What the model reads at the middle of a box. */
function readAt(/** @type {number[]} */ [left, top, right, bottom]) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const found = store.state.sheet?.seen.find(
    ({ box }) => box[0] < x && x < box[2] && box[1] < y && y < box[3],
  );
  return found?.probabilities ?? [];
}

/** @param {Label} label */
export const doubted = ({ box, face, source }) =>
  source !== "person" && !(readAt(box)[face - 1] >= SURE);

/** @param {Label} label */
export const caption = (label) => `${nameOf(label.face)}${label.face && doubted(label) ? "?" : ""}`;

/** @param {number} by */
export const skip = (by) => go(store.state.position + by);

/**
 * @param {number} to
 * @param {number | string} [die] the one to choose, or its box, in place of the first in doubt
 */
async function go(to, die) {
  const { queue, visit } = store.state;
  const position = Math.max(0, Math.min(to, queue.length));
  const [id, turn] = [queue[position], ++turns];
  store.set({ position, opening: true, held: null });
  const [sheet = null, image = null] = id ? await Promise.all([openSheet(id), load(id)]) : [];
  if (turn !== turns || visit !== store.state.visit) return;
  store.set({ sheet, image, zoom: 1, opening: false });
  if (sheet) arrive(sheet, die);
  else if (id) ahead = [];
  if (queue[position + 1]) load(queue[position + 1]);
  while (!store.state.opening && ahead.length) ahead.shift()?.();
}

/** @param {number} id */
async function load(id) {
  const image = make("img", {
    src: imageOf(id),
    alt: "The picture being labelled",
    draggable: false,
  });
  await image.decode().catch(() => {});
  return image;
}

/** @type {(sheet: Sheet, die?: number | string) => void} */
function arrive(sheet, die) {
  const { id, name, labels } = sheet;
  known.set(id, sheet);
  seenAt = store.state.image?.naturalWidth ? performance.now() + GLANCE_MS : Infinity;
  if (seenAt === Infinity) complain(`The file of the picture “${name}” is missing or damaged.`);
  const at = typeof die === "number" ? die : labels.findIndex(({ box }) => `${box}` === die);
  choose(at < 0 ? Math.max(labels.findIndex(doubted), 0) : at);
}

/** @param {number} at past the end, the last die is chosen */
export function choose(at) {
  const sheet = editable();
  if (!sheet) return;
  store.set({ chosen: Math.min(at, sheet.labels.length - 1), held: null });
  bringIntoView();
}

/**
 * If it is refused, its picture is shown again as it is stored, unless work on another has begun.
 * @param {Sheet} edited
 * @param {Label[]} labels
 * @param {number} die
 * @param {Sheet["source"]} [source] if that changes too
 */
async function edit({ id, labels: old, source: was }, labels, die, source) {
  const before = { labels: old, source: source && was };
  const step = { edits: [{ picture: id, before, after: { labels, source } }], chosen: die };
  const [saved, { visit }] = [save(step), store.state];
  apply(step);
  lastEdited = id;
  if (await saved) return;
  if (lastEdited === id && visit === store.state.visit) reopen(id, die);
  else forgetSheets(id);
}

/** @type {(id: number, die: number) => void} */
function reopen(id, die) {
  const { queue, position } = store.state;
  forgetSheets(id);
  ahead = [];
  go(queue.includes(id) ? queue.indexOf(id) : position, die);
}

/** @param {Partial<Label> | null} how null removes the die */
export function change(how, at = store.state.chosen) {
  const sheet = editable();
  if (!sheet || at < 0) return;
  const labels = withLabel(sheet.labels, at, how);
  const guessed = sheet.source === "person" && labels.some(({ source }) => source === "model");
  edit(sheet, labels, at, guessed ? "model" : undefined);
  if (seenAt < Infinity) seenAt = 0;
  choose(at);
}

/**
 * A new box has the model's guess for its face, and says so.
 * @type {(at: number, edges: number[]) => void}
 */
export function setBox(at, edges) {
  const [box, beliefs] = [/** @type {Label["box"]} */ (edges), readAt(edges)];
  const face = beliefs.length ? beliefs.indexOf(Math.max(...beliefs)) + 1 : UNNAMED;
  change(editable()?.labels[at] ? { box } : { box, face, source: "model" }, at);
}

export function accept() {
  const [sheet, now] = [editable(), performance.now()];
  if (!sheet || seenAt === Infinity) return;
  if (now < seenAt) return now - acceptedAt > GLANCE_MS && complain(TOO_SOON);
  const unnamed = sheet.labels.findIndex(({ face }) => face === UNNAMED);
  complain(unnamed < 0 ? "" : "Give every die its class first.");
  if (unnamed >= 0) return choose(unnamed);
  acceptedAt = now;
  const source = /** @type {const} */ ("person");
  const labels = sheet.labels.map((label) => ({ ...label, source }));
  edit(sheet, labels, store.state.chosen, source);
  skip(1);
}

/** At once if it can be, so that the next key finds the same die chosen. */
export async function back() {
  const step = undo();
  if (!step) return;
  const [[{ picture }], die = -1] = [step.edits, step.chosen];
  apply(step);
  if (editable()?.id === picture && step.chosen !== undefined) choose(die);
  else go(store.state.queue.indexOf(picture), die);
  if (step.chosen === undefined) return;
  // It may have been refused, or have met another device's edit.
  const [stored, sheet] = [await read(`pictures/${picture}`), editable()];
  const marks = (/** @type {Sheet} */ { labels, source }) =>
    `${source} ${labels.map((label) => [label.box, label.face, label.source])}`;
  if (stored && sheet?.id === picture && marks(stored) !== marks(sheet))
    reopen(picture, store.state.chosen);
}

export async function removePicture() {
  const [sheet, { visit }] = [editable(), store.state];
  if (!sheet) return;
  const [{ id, name }, address] = [sheet, path(`pictures/${sheet.id}`)];
  const question = `Delete the picture “${name}” for good? Undo cannot bring it back.`;
  if (!(await confirmed(question, "Delete it"))) return;
  store.set({ opening: true });
  await store.state.saving;
  if (await request("DELETE", address)) {
    store.set({ queue: store.state.queue.filter((other) => other !== id) });
    forgetEdits(id);
  }
  if (visit === store.state.visit) skip(0);
}

/** @param {number} factor */
export function zoomBy(factor) {
  store.set({ zoom: Math.min(MOST_ZOOM, Math.max(1, store.state.zoom * factor)), held: null });
  bringIntoView(true);
}
