// Stepping through a game, seeing why a score is what it is, and amending moves.

import { get, post, request } from "../api.js";
import { makeDialog } from "../dialog.js";
import { button, buttons, make, note, when } from "../dom.js";
import { spendTap } from "../taps.js";
import { draftPanel } from "./draft.js";
import { evidence } from "./evidence.js";
import { moveEditor } from "./move-editor.js";

/**
 * @import { Change, Moment, Move, Timeline } from "./types.js"
 * @typedef {{name: string, offer?: {label: string, take: () => Promise<unknown>}}} Score
 */

const dialog = makeDialog(
  "timeline",
  "wide",
  () => !changes.length || confirm("Close without saving your changes?"),
);

/** @type {Timeline} */
let timeline;
/** @type {Change[]} */
let changes = [];
/** @type {Score | undefined} */
let score;
let chosen = 0;
let saved = false;
let queue = Promise.resolve();

/**
 * @param {number} game
 * @param {Score} [asked] the score to explain, and anything that can be done with it
 */
export async function openTimeline(game, asked) {
  const loaded = await get(`games/${game}/timeline`);
  if (!loaded) return;
  [timeline, changes, score, saved] = [loaded, [], asked, false];
  const last = timeline.moments.findLast(({ stands }) => stands);
  go(timeline.reasons[asked?.name ?? ""]?.step ?? last?.id ?? 0);
}

/**
 * One at a time, so that a late preview cannot bring back a draft that has been saved.
 * @param {() => Promise<void>} work
 */
function inTurn(work) {
  queue = queue.then(work);
}

/** @param {{id: number, revision: number} | null} game the one being played */
export function refreshTimeline(game) {
  inTurn(async () => {
    const behind = dialog.element.open && game?.id === timeline.game;
    const editing = dialog.element.querySelector(".editor");
    if (behind && game.revision > timeline.revision && !editing) await preview(changes);
  });
}

/** @param {Change[]} draft */
async function preview(draft) {
  const result = await request("POST", `games/${timeline.game}/preview`, { changes: draft });
  if (!result || !dialog.element.open) return;
  [timeline, changes] = [result, draft];
  saved &&= !changes.length;
  draw();
}

/** @param {...Change} more */
function add(...more) {
  const draft = [...changes, ...more];
  spendTap();
  inTurn(() => preview(draft));
}

function save() {
  spendTap();
  inTurn(async () => {
    const body = { revision: timeline.revision, changes };
    const result = changes.length && (await post(`games/${timeline.game}/amendments`, body));
    if (!result) return;
    [timeline, changes, saved] = [result, [], true];
    draw();
    dispatchEvent(new Event("amended")); // for the dialogs beneath
  });
}

function discard() {
  spendTap();
  inTurn(() => preview([]));
}

/** @param {Moment} moment */
function remedies({ id, move, blanks }) {
  /** @param {() => void} open */
  const there = (open) => () => {
    chosen = id;
    open();
  };
  return [
    button(
      "Insert a missed move before it",
      there(() => insert(blanks, id)),
    ),
    Object.keys(move).length > 1 &&
      button(
        "Change it",
        there(() => fillIn("amend", move, id)),
      ),
  ];
}

/** @param {number} id */
function go(id) {
  chosen = id;
  draw();
}

/** @param {number} by */
function step(by) {
  const next = timeline.moments[timeline.moments.findIndex(({ id }) => id === chosen) + by];
  if (next) go(next.id);
}

/** @param {HTMLElement} [tools] what takes the place of the list */
function draw(tools) {
  const moment = timeline.moments.find(({ id }) => id === chosen) ?? timeline.moments.at(-1);
  const list = make("ol", { className: "moments" }, ...timeline.moments.map(row));
  const scrolled = dialog.element.querySelector(".moments")?.scrollTop ?? 0;
  const addLast = button("Add a move at the end", () => insert(timeline.blanks, null));
  dialog.show(
    timeline.title,
    !!timeline.notice && make("p", { className: "draft" }, timeline.notice),
    changes.length > 0 && draftPanel(timeline, { add, save, discard, remedies }),
    saved && make("p", { className: "reason", role: "status" }, "Your changes are saved."),
    reason(),
    make(
      "div",
      { className: "columns" },
      make("div", { className: "stack" }, ...details(moment, Boolean(tools))),
      tools ?? make("div", { className: "stack" }, list, buttons(addLast)),
    ),
  );
  const current = list.querySelector("[aria-current=true]")?.parentElement;
  const top = current?.offsetTop ?? 0;
  const inView = top > scrolled && top < scrolled + list.clientHeight - 60;
  list.scrollTop = inView ? scrolled : top - list.clientHeight / 2;
  if (tools) tools.querySelector("button")?.focus();
  else if (changes.length) dialog.element.scrollTop = 0;
}

function reason() {
  const why = timeline.reasons[score?.name ?? ""];
  if (!why) return false;
  const offer = score?.offer;
  const take = async () => (await offer?.take()) && dialog.close();
  return make(
    "section",
    { className: "reason stack", ariaLabel: "Why" },
    make("h3", {}, why.title),
    make("p", {}, `${why.rule} ${why.sum}`),
    !!offer && buttons(button(offer.label, take, { className: "primary" })),
  );
}

/** @param {Moment} moment */
function row({ id, text, stands, misfit, versions }) {
  const changed = stands && versions.length > 1 ? " (changed)" : "";
  const label = `${misfit ? "✕ " : ""}${text}${stands ? changed : " (removed)"}`;
  const properties = { ariaCurrent: String(id === chosen), className: stands ? "" : "removed" };
  return make(
    "li",
    {},
    button(label, () => go(id), properties),
  );
}

/**
 * @param {Moment | undefined} moment
 * @param {boolean} editing
 */
function details(moment, editing) {
  if (!moment) return [note("Nothing has been played yet.")];
  const { id, text, move, stands, totals, versions, shot, blanks } = moment;
  const usual = buttons(
    button("Previous", () => step(-1)),
    button("Next", () => step(1)),
    stands && Object.keys(move).length > 1 && button("Change", () => fillIn("amend", move, id)),
    stands && button("Insert before", () => insert(blanks, id)),
    stands && button("Remove", () => add({ action: "retract", target: id })),
  );
  const history = versions.map(({ text, by, written, undone }) => {
    const origin = `by ${by}, ${written ? when(written) : "not saved yet"}`;
    return make("li", {}, `${text}: ${origin}${undone ? " (undone)" : ""}`);
  });
  const scores = Object.entries(totals).map(([name, total]) => `${name} ${total}`);
  return [
    make("h3", { className: "moment", ariaLive: "polite" }, text),
    !editing && usual,
    evidence(timeline.game, shot),
    make("ul", { className: "versions note", ariaLabel: "On record" }, ...history),
    note(`Scores after this: ${scores.join(" · ")}`),
  ];
}

/**
 * @param {Record<string, Move>} blanks
 * @param {number | null} before
 */
function insert(blanks, before) {
  const action = before === null ? "move" : "insert";
  const kinds = Object.entries(blanks).map(([label, move]) =>
    button(label, () => fillIn(action, move, before)),
  );
  const cancel = button("Cancel", () => draw());
  draw(make("div", { className: "editor" }, buttons(...kinds, cancel)));
}

/**
 * @param {string} action
 * @param {Move} move
 * @param {number | null} target
 */
function fillIn(action, move, target) {
  /** @param {Move | null} filled */
  const finish = (filled) => (filled ? add({ action, move: filled, target }) : draw());
  if (Object.keys(move).length === 1) finish(move);
  else draw(moveEditor(move, Object.keys(timeline.totals), finish));
}

addEventListener("beforeunload", (event) => {
  if (dialog.element.open && changes.length) event.preventDefault();
});

dialog.element.onkeydown = ({ key, target }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && target instanceof HTMLButtonElement && !target.closest(".editor")) step(by);
};
