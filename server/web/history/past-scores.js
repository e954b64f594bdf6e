// A finished game's scores, on this screen alone.

import { scorecards } from "../board/scorecard.js";
import { get } from "../common/api.js";
import { isOpen } from "../common/dialog.js";
import { stillOpen } from "../questions/doubts.js";
import { questionView } from "../questions/question.js";
import { openDialog, store } from "../state.js";
import { reviewOf, reviewView } from "../turn/coach.js";

/** @import { GameView } from "../schema.js" */

/** @type {GameView | null} */
let shown = null;

export function setUpPastScores() {
  const refresh = () => shown && isOpen("past-scores") && openScores(shown.id);
  store.watch(["amendmentsSaved"], refresh);
  store.watch(["game"], ({ game }) => {
    if (game?.id === shown?.id && game?.revision !== shown?.revision) refresh();
  });
}

/** @param {number} id */
export async function openScores(id) {
  /** @type {GameView | null} */
  const game = await get(`games/${id}/scores`);
  if (!game) return;
  shown = game;
  const review = await reviewOf(game);
  const onAnswered = () => store.set({ amendmentsSaved: store.state.amendmentsSaved + 1 });
  openDialog("past-scores", "wide", () => [
    game.board.headline,
    ...game.questions.map((question) => questionView(game, question, { onAnswered })),
    stillOpen(game),
    ...scorecards(game),
    reviewView(game, review),
  ]);
}
