// Undo and Redo, and saying what they did.

import { edit } from "../common/api.js";
import { button, MOVES, make, PLAYS } from "../common/dom.js";
import { _ } from "../common/words.js";
import { announceRevert, nextElsewhere, revert, setUpElsewhere } from "../history/elsewhere.js";
import { store } from "../state.js";

/** @import { Display } from "../state.js" */

const REGRET_MS = 10_000; // how long after their own change an Undo is likely to mean it
const UNNOTICED_MS = 3000; // how long a camera's move may be on show before people take it in

export function setUpUndo() {
  setUpElsewhere();
  store.watch(["game"], noteTimes);
}

/**
 * @param {Display} state
 * @param {Display} earlier
 */
function noteTimes({ game }, { game: before }) {
  const now = performance.now();
  if (!game || game.id !== before?.id) store.set({ ownChange: null, justReverted: null });
  else if (game.reverted?.revision !== before.reverted?.revision) {
    store.set({ ownChange: null });
    announceRevert();
  } else if (game.revision !== before.revision) {
    store.set({ changedAt: now });
    if (game.undoes?.source === "person")
      store.set({ ownChange: { revision: game.undoes.revision, at: now }, justReverted: null });
  }
}

/**
 * Whether the camera has overtaken a person's change while they reached for the button.
 * @param {{at: number}} change
 */
function overtaken({ at }) {
  const [{ game, changedAt }, now] = [store.state, performance.now()];
  const close = now - at < REGRET_MS && now - changedAt < UNNOTICED_MS;
  return close && game?.undoes?.source === "camera";
}

export function undo() {
  const { game, ownChange, elsewhere } = store.state;
  const past = elsewhere.undo.at(-1);
  const lastOwn = past && past.at > (ownChange?.at ?? 0);
  if (past && (nextElsewhere("undo") || (lastOwn && overtaken(past)))) return revert("undo", past);
  const change = ownChange && overtaken(ownChange) ? ownChange.revision : undefined;
  if (change) store.set({ ownChange: null }); // if it is refused, the next tap means the camera's move
  return game && edit(game, "undo", { change });
}

function redo() {
  const [{ game }, past] = [store.state, nextElsewhere("redo")];
  return past ? revert("redo", past) : game && edit(game, "redo");
}

/**
 * What Undo would take back, or nothing.
 * @param {Display} state
 */
export function undoTitle({ game }) {
  const past = nextElsewhere("undo");
  if (past) return _("Take back the changes to the past game of {title}", { title: past.title });
  return game?.undoes ? _("Take back {text}", { text: game.undoes.text }) : "";
}

export function redoButton() {
  const redoes = Boolean(store.state.game?.redoes || nextElsewhere("redo"));
  return redoes && button(_("Redo"), redo, { ...PLAYS, ...MOVES });
}

/** @param {Display} state */
export function undoneNotice({ game, elsewhere, justReverted }) {
  const said = elsewhere.said || (game?.reverted?.text ?? "");
  return (
    Boolean(said && justReverted) &&
    make(
      "p",
      { id: "undone", className: "strip", ...PLAYS },
      make("span", { id: "undone-text" }, said),
      redoButton(),
    )
  );
}
