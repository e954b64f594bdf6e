// One player's scorecard, in any game.

import { make } from "./dom.js";
import { doubtMark } from "./doubts.js";
import { playersOf } from "./state.js";

/** @import { GameView } from "./schema.js" */

/**
 * Their name and total, with a mark if that rests on a close call.
 * @param {GameView} game
 * @param {number} seat
 * @param {(Node | false)[]} [details] what the game adds below
 * @param {Node} [nameplate] in place of the bare name
 */
export function scorecard(game, seat, details = [], nameplate) {
  const name = playersOf(game)[seat];
  const won = game.winners.includes(name);
  const lit = won || (!game.finished && seat === game.seat);
  return make(
    "article",
    { className: lit ? "card panel lit" : "card panel" },
    make(
      "h3",
      {},
      nameplate ?? make("bdi", { className: "player" }, name),
      won && make("small", {}, "winner"),
      make("span", { className: "total" }, String(game.totals[name])),
      doubtMark(game, seat),
    ),
    ...details,
  );
}
