// A finished game's scores, on this screen alone.

import { get } from "../api.js";
import { reviewOf } from "../coach.js";
import { titledDialog } from "../dialog.js";
import { make } from "../dom.js";
import { doubtsLeft } from "../doubts.js";
import { store, viewOf } from "../state.js";

/** @import { GameView } from "../schema.js" */

const dialog = () => titledDialog("past-scores", "wide");

export function setUpPastScores() {
  store.watch(["pastScores"], ({ pastScores }) => pastScores && draw(pastScores));
  store.watch(["amendmentsSaved"], refresh);
  store.watch(["game"], ({ game, pastScores }) => {
    if (game?.id === pastScores?.id && game?.revision !== pastScores?.revision) refresh();
  });
}

function refresh() {
  const { pastScores } = store.state;
  if (pastScores && dialog().element.open) openScores(pastScores.id);
}

/** @param {number} id */
export async function openScores(id) {
  const pastScores = await get(`games/${id}/scores`);
  if (pastScores) store.set({ pastScores });
}

/** @param {GameView} game */
async function draw(game) {
  const { scores, results = scores } = viewOf(game);
  const cards = make("div", { className: "scorecards" }, ...results(game));
  const review = await reviewOf(game);
  dialog().show(game.board.headline, cards, ...doubtsLeft(game), ...review);
}
