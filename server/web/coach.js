// Hints during a game, for those who ask for them, and a review after it.

import { get } from "./api.js";
import { byId, make, note } from "./dom.js";
import { viewOf } from "./games/index.js";
import { latestGame } from "./live.js";
import { redraw } from "./redraw.js";
import { setting } from "./settings.js";

/** @import { Game } from "./types.js" */

const hintsOn = setting("hints", "Rollacka hints", false, () => showCoach(latestGame()));
let shown = "";

/** @param {Game | null} game */
export async function showCoach(game) {
  const wanted = `${game?.id} ${game?.revision} ${hintsOn()}`;
  if (wanted === shown) return;
  shown = wanted;
  const hinting = game && hintsOn() && viewOf(game).coached?.(game);
  const advice = hinting && (await get("game/advice"));
  const review = game?.finished ? await reviewOf(game) : [];
  if (wanted !== shown) return;
  byId("hint").hidden = !advice;
  if (advice) showHint(advice);
  byId("review").hidden = !review.length;
  redraw(byId("review"), ...review);
}

/** @param {Game} game */
export async function reviewOf(game) {
  const review = Object.entries((await get(`games/${game.id}/review`)) ?? {});
  if (!review.length) return [];
  return [
    make("h3", {}, "Luck and choices, in points: lower is better"),
    ...review.map(([name, lines]) => make("p", {}, make("b", {}, `${name}. `), lines.join(" "))),
  ];
}

/** @param {{text: string, details: string[]}} advice */
function showHint({ text, details }) {
  const open = byId("hint").querySelector("details")?.open;
  const summary = make("summary", {}, "What each other choice costs");
  redraw(
    byId("hint"),
    make("p", {}, make("b", {}, "Hint. "), text),
    details.length > 0 &&
      make("details", { open }, summary, make("div", { className: "costs" }, ...details.map(note))),
  );
}
