// Undo and Redo, and saying what they did.

import { edit } from "./api.js";
import { byId, setText } from "./dom.js";
import { store } from "./state.js";

/** @import { Display } from "./state.js" */

const REGRET_MS = 10_000; // how long after their own change an Undo is likely to mean it
const UNNOTICED_MS = 3000; // how long a camera's move may be on show before people take it in
const SAID_MS = 8000;

export function setUpUndo() {
  store.watch(["game"], noteTimes);
  store.watch(["game"], draw);
  byId("undo").onclick = undo;
  byId("redo").onclick = () => store.state.game && edit(store.state.game, "redo");
}

/**
 * @param {Display} state
 * @param {Display} earlier
 */
function noteTimes({ game }, { game: before }) {
  const now = performance.now();
  if (!game || game.id !== before?.id) store.set({ ownChange: null, revertedAt: -Infinity });
  else if (game.reverted?.revision !== before.reverted?.revision) {
    store.set({ ownChange: null, revertedAt: now });
    setTimeout(() => draw(store.state), SAID_MS + 50);
  } else if (game.revision !== before.revision) {
    store.set({ changedAt: now });
    if (game.undoes?.source === "person")
      store.set({ ownChange: { revision: game.undoes.revision, at: now } });
  }
}

/**
 * A person's change that the camera has overtaken while they reached for the button.
 * @param {Display} state
 */
function overtaken({ game, ownChange, changedAt }) {
  const now = performance.now();
  const close = ownChange && now - ownChange.at < REGRET_MS && now - changedAt < UNNOTICED_MS;
  return close && game?.undoes?.source === "camera" ? ownChange.revision : undefined;
}

function undo() {
  const change = overtaken(store.state);
  if (change) store.set({ ownChange: null }); // if it is refused, the next tap means the camera's move
  if (store.state.game) edit(store.state.game, "undo", { change });
}

/** @param {Display} state */
function draw({ game, revertedAt }) {
  const title = game?.undoes ? `Take back ${game.undoes.text}` : "";
  Object.assign(byId("undo"), { disabled: !game?.can_undo, title });
  byId("redo").hidden = !game?.can_redo;
  setText(byId("undone-text"), game?.reverted?.text ?? "");
  const fresh = performance.now() - revertedAt < SAID_MS;
  byId("undone").hidden = !game?.reverted || !(game.can_redo || fresh);
}
