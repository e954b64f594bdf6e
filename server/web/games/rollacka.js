// Rollacka's turn.

import { edit } from "../api.js";
import { correctableDie } from "../correct.js";
import { button, diceRow } from "../dom.js";

export { scores } from "./scorecards.js";

/**
 * @import { Die, Game, Hand } from "../types.js"
 * @typedef {{face: number, points: number, cleared: boolean, clearable: boolean}} Box
 * @typedef {{boxes: Box[], total: number, rollacka: boolean, provisional: boolean}} Turn
 * @typedef {{player: string, turns: Turn[], total: number, bonuses: number}} Card
 * @typedef {{numbers: Die[], aside: Die[], roll: Die[]}} Dice
 * @typedef {Game<Dice & {round: number, dice_per_round: number[], cards: Card[]}>} Rollacka
 */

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
  (byHand ? keep : done).className = "primary";
  return byHand ? [keep, done] : [done];
}
