// Farkle's turn: what scores, what is at stake, and the chance of losing it.

import { edit } from "../api.js";
import { correctableDie } from "../correct.js";
import { diceRow } from "../dice.js";
import { button, make } from "../dom.js";
import { store } from "../state.js";
import { counted } from "../words.js";

/**
 * @import { DieView, FarkleBoard, Stake } from "../schema.js"
 * @import { GameWith, Hand } from "./view.js"
 */

export { scorecard, summary } from "./farkle/scorecard.js";

/** @typedef {GameWith<FarkleBoard>} Farkle */

/**
 * What follows from the dice chosen, or with none chosen from all that score.
 * @param {FarkleBoard} board
 * @param {number[]} chosen
 */
function stakeOf({ stakes }, chosen) {
  const key = chosen.toSorted().join();
  return key ? stakes.find(({ faces }) => faces.join() === key) : stakes[0];
}

/**
 * @param {Farkle} game
 * @param {Hand} hand
 */
export function dice({ board, finished }, hand) {
  const { aside, roll, loss, stakes } = board;
  if (finished) return [];
  if (loss) return [farkle(loss)];
  if (!roll.length && !stakes[0].points) return [];
  const thrown = hand.thrown(roll, "keep");
  for (const row of thrown) markScoring(row, roll, stakes[0].faces);
  const kept = diceRow("Set aside", aside.map(correctableDie));
  kept.classList.add("kept");
  return [odds(stakeOf(board, hand.chosen)), ...(aside.length ? [kept] : []), ...thrown];
}

/**
 * @param {Node} row
 * @param {DieView[]} roll
 * @param {number[]} scoring every die of such a face scores
 */
function markScoring(row, roll, scoring) {
  /** @type {Element} */ (row).querySelectorAll(".die").forEach((die, at) => {
    const scores = scoring.includes(roll[at].face);
    die.classList.add(scores ? "scores" : "idle");
    if (scores) die.ariaLabel += ", which scores";
  });
}

/** @param {NonNullable<FarkleBoard["loss"]>} loss */
function farkle({ player, points, dice }) {
  const title = points ? `Farkle! ${player} lost ${points}` : `Farkle! ${player} scored nothing`;
  const row = diceRow(title, dice.map(correctableDie));
  row.classList.add("farkled");
  return row;
}

/** @param {Stake} [stake] */
function odds(stake) {
  if (!stake) return make("p", { className: "stake" }, "Every die that you keep must score.");
  const figure = (/** @type {string} */ value, /** @type {string} */ caption) =>
    make("span", {}, make("b", {}, value), make("span", {}, ` ${caption} `));
  const throwing = counted(stake.dice, "die", "dice");
  return make(
    "p",
    { className: "stake" },
    figure(String(stake.points), "at stake"),
    figure(`${Math.round(stake.risk * 100)}%`, `chance of losing it with ${throwing}`),
  );
}

/**
 * @param {Farkle} game
 * @param {Hand} hand
 */
export function actions(game, { byHand, chosen }) {
  const { roll, stakes, least_bank } = game.board;
  const { points } = stakes[0];
  const bank = button(`Bank ${points}`, () => edit(game, "done"), { className: "primary" });
  bank.ariaKeyShortcuts = "B";
  // A throw that is half typed shows that the player went on.
  bank.disabled = store.state.entry.typed.length > 0;
  const banks = points >= Math.max(1, least_bank) ? [bank] : [];
  if (!byHand || !roll.length) return banks;
  bank.className = "";
  const faces = stakeOf(game.board, chosen)?.faces ?? [];
  const keep = button(
    `Set aside ${faces.join(" ")}`,
    () => edit(game, "moves", { move: { kind: "keep", faces } }),
    { className: "primary", disabled: !faces.length },
  );
  if (chosen.length && faces.length) keep.name = "use-chosen";
  return [keep, ...banks];
}
