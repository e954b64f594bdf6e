// Yahtzee's turn.

import { edit } from "../api.js";
import { correctableDie, correctableThrow } from "../correct.js";
import { diceRow, dieFace, UNSEEN } from "../dice.js";
import { button } from "../dom.js";

/**
 * @import { YahtzeeBoard } from "../schema.js"
 * @import { GameWith, Hand } from "./view.js"
 */

export { scorecard, summary, table } from "./yahtzee/card.js";

/** @typedef {GameWith<YahtzeeBoard>} Yahtzee */

/** @param {Yahtzee} game */
export const coached = ({ board, finished }) =>
  !finished && !board.hands.some(({ faces }) => faces.includes(UNSEEN));

/**
 * @param {Yahtzee} game
 * @param {Hand} hand
 */
export function dice({ board: { hands, held, roll, throws_left, typed_whole } }, hand) {
  if (typed_whole) {
    const faces = hands[hands.length - 1].faces.map((face) => dieFace(face));
    return [diceRow("Ended with", faces)];
  }
  const kept = held.length ? [diceRow("Kept", held.map(correctableDie))] : [];
  if (roll.length && !throws_left) return [...kept, correctableThrow(roll)];
  return [...kept, ...hand.thrown(roll, "keep")];
}

/**
 * @param {Yahtzee} game
 * @param {Hand} hand
 */
export function actions(game, { byHand, chosen }) {
  const { hands, roll, throws_left, typed_whole } = game.board;
  if (hands.every(({ ended }) => ended) || !(byHand || roll.length || typed_whole)) return [];
  const later = button("Choose later", () => edit(game, "done"));
  if (!byHand || !roll.length || !throws_left) return [later];
  const keep = () => edit(game, "moves", { move: { kind: "keep", faces: chosen } });
  return [
    chosen.length
      ? button("Keep these", keep, { className: "primary", name: "use-chosen" })
      : button("Keep none", keep, { ariaKeyShortcuts: "0" }),
    later,
  ];
}
