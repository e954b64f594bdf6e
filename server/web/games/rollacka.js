// Rollacka's turn.

import { edit } from "../api.js";
import { correctableDie } from "../correct.js";
import { button, checkbox, diceRow, make } from "../dom.js";

export { scores } from "./scorecards.js";

/**
 * @import { Die, Game, Hand, View } from "../types.js"
 * @typedef {{face: number, points: number, cleared: boolean, clearable: boolean}} Box
 * @typedef {{boxes: Box[], total: number, rollacka: boolean, provisional: boolean}} Turn
 * @typedef {{player: string, turns: Turn[], total: number, bonuses: number}} Card
 * @typedef {{numbers: Die[], aside: Die[], roll: Die[]}} Dice
 * @typedef {Game<Dice & {round: number, dice_per_round: number[], cards: Card[]}>} Rollacka
 */

const WAYS = {
  "in-view": "left in view",
  zone: "put in a marked zone",
  "out-of-view": "taken out of view",
};

/** @type {View["setUp"]} */
export const setUp = {
  intro:
    "List the players as they sit; play passes left. Birthdays are optional: the next one starts.",
  mostPlayers: 12,
  birthdays: true,
  options(last) {
    const ways = Object.entries(WAYS).map(
      ([way, text]) => new Option(text, way, false, way === last.aside),
    );
    const rule = "House rule “one is enough”: a turn of just one of the numbers is a ROLLACKA! too";
    return [
      make(
        "label",
        { className: "check" },
        "Dice set aside are",
        make("select", { name: "aside" }, ...ways),
      ),
      checkbox(rule, { name: "one_is_enough", checked: Boolean(last.one_is_enough) }),
    ];
  },
};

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
