// A finished game's scores, on this screen alone.

import { get } from "../api.js";
import { reviewOf } from "../coach.js";
import { makeDialog } from "../dialog.js";
import { make } from "../dom.js";
import { viewOf } from "../games/index.js";

/** @import { Game } from "../types.js" */

const dialog = makeDialog("past-scores", "wide");
let shown = 0;

/** @param {number} id */
export async function openScores(id) {
  /** @type {Game | null} */
  const game = await get(`games/${id}/scores`);
  if (!game) return;
  const { scores, results = scores } = viewOf(game);
  shown = id;
  dialog.show(
    game.board.headline,
    make("div", { className: "scorecards" }, ...results(game)),
    ...(await reviewOf(game)),
  );
}

addEventListener("amended", () => dialog.element.open && openScores(shown));
