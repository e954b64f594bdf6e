// Rollacka's turn.

import { edit } from "../api.js";
import { correctableDie } from "../correct.js";
import { diceRow } from "../dice.js";
import { button } from "../dom.js";

/**
 * @import { RollackaBoard } from "../schema.js"
 * @import { GameWith, Hand } from "./view.js"
 */

export { scores } from "./rollacka/scorecard.js";

/** @typedef {GameWith<RollackaBoard>} Rollacka */

export const reviewTitle = "Luck and choices, in points: lower is better";

/** @param {Rollacka} game */
export const coached = ({ board, finished }) => board.numbers.length > 0 && !finished;

/** @param {Rollacka} game */
export function besidePrompt({ board: { numbers } }) {
  return numbers.length ? [diceRow("Numbers", numbers.map(correctableDie))] : [];
}

/**
 * @param {Rollacka} game
 * @param {Hand} hand
 */
export function dice({ board: { aside, roll } }, hand) {
  const kept = aside.length ? [diceRow("Set aside", aside.map(correctableDie))] : [];
  return [...kept, ...hand.thrown(roll, "set aside")];
}

/**
 * @param {Rollacka} game
 * @param {Hand} hand
 */
export function actions(game, { byHand, chosen }) {
  if (!game.board.roll.length) return [];
  const done = button("Done: keep all", () => edit(game, "done"));
  const keep = button("Set aside", () =>
    edit(game, "moves", { move: { kind: "keep", faces: chosen } }),
  );
  keep.disabled = !chosen.length;
  if (chosen.length) keep.name = "use-chosen";
  (byHand ? keep : done).className = "primary";
  return byHand ? [keep, done] : [done];
}
