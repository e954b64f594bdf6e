// Free rolls: the dice on the table, large.

import { correctableDie } from "../correct.js";
import { make, note } from "../dom.js";
import { doubtMark } from "../doubts.js";

/**
 * @import { FreeRollBoard } from "../schema.js"
 * @import { GameWith } from "./view.js"
 */

export const actions = () => [];

/** @param {GameWith<FreeRollBoard>} game */
export function table(game) {
  const { lying, sums } = game.board;
  const dice = make(
    "div",
    { className: "dice lying" },
    ...lying.map(correctableDie),
    doubtMark(game, 0),
  );
  const latest = sums.length > 0 && note(`Latest throws: ${sums.toReversed().join(", ")}`);
  return lying.length ? [make("div", { className: "stack" }, dice, latest)] : [];
}
