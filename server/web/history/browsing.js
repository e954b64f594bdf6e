// Stepping through a game on its timeline, and drafting changes to its moves.

import { get, post, request } from "../common/api.js";
import { isOpen } from "../common/dialog.js";
import { spendTap } from "../common/taps.js";
import { store } from "../state.js";
import { noteAmendment, revert } from "./elsewhere.js";
import { showTimeline } from "./timeline.js";

/** @import { Description, Draft, Moment, Timeline } from "../schema.js" */

/**
 * @typedef {Moment["move"]} Move
 * @typedef {Draft["changes"][number]} Change
 * @typedef {{action: Change["action"], target: number | null}} Intent
 */

/**
 * What the timeline is opened at.
 * @typedef {object} Score
 * @property {string} [name] of its reason
 * @property {number | null} [step] the move behind it, if it has no reason
 * @property {number} [astray] it opens by asking whose that turn was, or else the last before it
 * @property {{label: string, take: () => Promise<unknown>}} [offer] what can be done with it
 */

/**
 * The open timeline.
 * @typedef {object} Browsing
 * @property {Timeline} timeline as it would be with the changes
 * @property {Description["moves"]} controls by the rules that were stored with this game
 * @property {Change[]} changes not saved yet
 * @property {number} chosen the id of the moment on show
 * @property {Score} [score]
 * @property {boolean} [saved]
 * @property {Intent & ({move: Move} | {blanks: Record<string, Move>}) | {handover: true}} [editing]
 *   a move being filled in, the kinds to choose it from, or whose turn it was
 */

export const browsing = () => /** @type {Browsing} */ (store.state.browsing);
export const unsaved = () => isOpen("timeline") && browsing().changes.length > 0;

/** @param {Partial<Browsing>} change any that does not open an editor closes it */
export function browse(change) {
  store.set({ browsing: { ...browsing(), editing: undefined, ...change } });
  if (isOpen("timeline")) showTimeline();
}

/**
 * @param {number} game
 * @param {Score} [score]
 * @returns {Promise<boolean>} whether it opened
 */
export async function openTimeline(game, score) {
  /** @type {[Timeline | null, Description | null]} */
  const [timeline, description] = await Promise.all([
    get(`games/${game}/timeline`),
    get(`games/${game}/description`),
  ]);
  if (!timeline || !description) return false;
  const last = timeline.moments.findLast(({ stands }) => stands);
  const chosen = timeline.reasons[score?.name ?? ""]?.step ?? score?.step ?? last?.id ?? 0;
  const controls = description.moves;
  const asking = score?.astray === undefined ? {} : whoseTurn(timeline, score.astray);
  store.set({ browsing: { timeline, controls, changes: [], chosen, score, ...asking } });
  showTimeline();
  return true;
}

/**
 * Asks whose that turn was, or the last before it in which anything was played. The picture of its
 * first move shows that player's own dice.
 * @param {Timeline} timeline
 * @param {number} turn
 * @returns {Partial<Browsing>}
 */
export function whoseTurn(timeline, turn) {
  const played = listed(timeline).filter((moment) => moment.played && moment.turn <= turn);
  const first = played.find((moment) => moment.turn === played.at(-1)?.turn);
  return first ? { chosen: first.id, editing: { handover: true } } : {};
}

/**
 * One at a time, so that a late preview cannot bring back a draft that has been saved.
 * @param {() => Promise<void>} work
 */
export function inTurn(work) {
  store.set({ previews: store.state.previews.then(work) });
}

export async function catchUp() {
  if (!isOpen("timeline")) return;
  const [{ game }, { timeline, changes, editing }] = [store.state, browsing()];
  const behind = game?.id === timeline.game && game.revision > timeline.revision;
  if (behind && !editing) await preview(changes);
}

/** @param {Change[]} changes */
async function preview(changes) {
  const timeline = await request("POST", `games/${browsing().timeline.game}/preview`, { changes });
  if (timeline && isOpen("timeline"))
    browse({ timeline, changes, saved: browsing().saved && !changes.length });
}

/** @param {...Change} more */
export function add(...more) {
  const draft = [...browsing().changes];
  for (const change of more) {
    // A choice that was never saved has no place in the move's history.
    const same = draft.findIndex((old) => old.action === "amend" && old.target === change.target);
    draft[change.action === "amend" && same >= 0 ? same : draft.length] = change;
  }
  spendTap();
  inTurn(() => preview(draft));
}

export function save() {
  spendTap();
  inTurn(async () => {
    const { timeline, changes } = browsing();
    const body = { revision: timeline.revision, changes };
    const result = changes.length && (await post(`games/${timeline.game}/amendments`, body));
    if (!result) return;
    // What was on offer was for the score as it stood.
    const score = { name: browsing().score?.name };
    browse({ timeline: result, changes: [], saved: true, score });
    noteAmendment("save", result);
  });
}

/** @param {"undo" | "redo"} way */
export function revertAmendment(way) {
  const seen = browsing().timeline;
  inTurn(async () => {
    const timeline = await revert(way, seen);
    if (timeline) browse({ timeline, saved: false, score: { name: browsing().score?.name } });
  });
}

export function discard() {
  spendTap();
  inTurn(() => preview([]));
}

/**
 * The moments as they are listed: a choice that had waited goes under the turn that it is for.
 * @param {Timeline} timeline
 */
export function listed({ moments }) {
  const ends = new Map(moments.filter((m) => m.for_turn === m.turn).map((m) => [m.turn, m]));
  return moments
    .map((moment) => {
      const own = moment.for_turn < moment.turn && ends.get(moment.for_turn);
      return own ? { ...moment, round: own.round, turn: own.turn, player: own.player } : moment;
    })
    .toSorted((a, b) => a.turn - b.turn);
}

/** @param {number} by */
export function step(by) {
  const { timeline, chosen } = browsing();
  const moments = listed(timeline);
  const next = moments[moments.findIndex(({ id }) => id === chosen) + by];
  if (next) browse({ chosen: next.id });
}

/**
 * @param {Record<string, Move>} blanks
 * @param {number | null} target the move that it goes before
 */
export function insert(blanks, target) {
  const action = target === null ? "move" : "insert";
  browse({ chosen: target ?? browsing().chosen, editing: { action, target, blanks } });
}

/**
 * @param {Intent["action"]} action
 * @param {Move} move
 * @param {number | null} target
 */
export function fillIn(action, move, target) {
  if (Object.keys(move).length === 1) add({ action, move, target });
  else
    browse({
      chosen: target ?? browsing().chosen,
      editing: { action, target, move: structuredClone(move) },
    });
}
