// Undo and Redo, and saying what they did.

import { edit } from "./api.js";
import { byId, setText } from "./dom.js";

/** @import { Game } from "./types.js" */

const REGRET_MS = 10_000; // how long after their own change an Undo is likely to mean it
const UNNOTICED_MS = 3000; // how long a camera's move may be on show before people take it in
const SAID_MS = 8000;

export function setUpUndo() {
  const [undo, redo] = ["undo", "redo"].map((id) => byId(id, HTMLButtonElement));
  /** @type {Game | null} */
  let game = null;
  let own = { change: 0, at: -Infinity }; // a person's latest
  let changedAt = -Infinity;
  let saidUntil = 0;

  /** A person's change that the camera has overtaken while they reached for the button. */
  function overtaken() {
    const now = performance.now();
    const close = now - own.at < REGRET_MS && now - changedAt < UNNOTICED_MS;
    return close && game?.undoes?.source === "camera" ? own.change : undefined;
  }

  function showSaid() {
    byId("undone").hidden = !game?.reverted || !(game.can_redo || performance.now() < saidUntil);
  }

  undo.onclick = () => {
    const change = overtaken();
    if (change) own.at = -Infinity; // if it is refused, the next tap means the camera's move
    if (game) edit(game, "undo", { change });
  };
  redo.onclick = () => game && edit(game, "redo");

  /** @param {Game | null} latest */
  return function show(latest) {
    const [before, now] = [game, performance.now()];
    game = latest;
    if (!game || game.id !== before?.id) [own.at, saidUntil] = [-Infinity, 0];
    else if (game.reverted?.revision !== before.reverted?.revision) {
      [own.at, saidUntil] = [-Infinity, now + SAID_MS];
      setTimeout(showSaid, SAID_MS + 50);
    } else if (game.revision !== before.revision) {
      changedAt = now;
      if (game.undoes?.source === "person") own = { change: game.undoes.revision, at: now };
    }
    undo.disabled = !game?.can_undo;
    undo.title = game?.undoes ? `Take back ${game.undoes.text}` : "";
    redo.hidden = !game?.can_redo;
    setText(byId("undone-text"), game?.reverted?.text ?? "");
    showSaid();
  };
}
