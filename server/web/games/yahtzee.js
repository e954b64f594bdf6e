// Yahtzee's turn.

import { edit } from "../api.js";
import { button } from "../dom.js";

/**
 * @import { YahtzeeBoard } from "../schema.js"
 * @import { GameWith } from "./view.js"
 */

/** @param {GameWith<YahtzeeBoard>} game */
export function actions(game) {
  return Object.entries(game.board.hands.at(0)?.offers ?? {}).map(([box, { points }]) =>
    button(`${game.board.boxes[box]}: ${points}`, () =>
      edit(game, "moves", { move: { kind: "score", box } }),
    ),
  );
}
