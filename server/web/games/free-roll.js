// Free rolls: the dice on the table, large.

import { correctableDie } from "../correct.js";
import { make, note } from "../dom.js";

/** @import { Die, Game, View } from "../types.js" */

/** @type {View["setUp"]} */
export const setUp = {
  intro: "For any other game: just the faces on the table and their sum.",
  mostPlayers: 0,
  options: () => [],
};

export const dice = () => [];
export const actions = () => [];

/** @param {Game<{lying: Die[], sums: number[]}>} game */
export function scores({ board: { lying, sums } }) {
  if (!lying.length) return [];
  return [
    make(
      "div",
      { className: "panel stack" },
      make("div", { className: "dice lying" }, ...lying.map(correctableDie)),
      sums.length > 0 && note(`Latest throws: ${sums.toReversed().join(", ")}`),
    ),
  ];
}
