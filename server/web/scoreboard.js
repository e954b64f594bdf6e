// What to do next, the scores, and anything that is wrong.

import { complainOnPage } from "./complaints.js";
import { byId, make, setText } from "./dom.js";
import { doubtMark } from "./doubts.js";
import { redraw } from "./redraw.js";
import { playersOf, store, viewOf } from "./state.js";

/** @import { GameView } from "./schema.js" */

const CAPTURING = "Throws are going to a dataset, and are not scored.";

export function setUpScoreboard() {
  store.watch(["problem", "capturing"], ({ problem, capturing }) =>
    complainOnPage(problem ?? (capturing ? CAPTURING : "")),
  );
  store.watch(["advice"], ({ advice }) => showList("advice", advice));
  store.watch(["game"], ({ game }) => {
    document.body.dataset.game = game?.setup.game;
    showTotals(game);
    showPrompt(game);
    showList("mistakes", Object.values(game?.board.marks ?? {}));
    redraw(byId("cards"), ...(game ? viewOf(game).scores(game) : []));
  });
}

/**
 * For narrow screens, where the scorecards are a scroll away.
 * @param {GameView | null} game
 */
function showTotals(game) {
  const totals = !game
    ? []
    : playersOf(game).map((name, seat) =>
        make(
          "span",
          {},
          make("bdi", {}, name),
          " ",
          make("b", {}, String(game.totals[name])),
          doubtMark(game, seat),
        ),
      );
  redraw(byId("totals"), ...(totals.length > 1 ? totals : []));
}

/** @param {GameView | null} game */
function showPrompt(game) {
  byId("round").textContent = game ? `${game.setup.demo ? "Demo · " : ""}${game.board.stage}` : "";
  setText(byId("headline"), game?.board.headline ?? "Real dice, without the pencil");
  setText(
    byId("instruction"),
    game?.board.instruction ?? "Point the camera down at the table, where the dice will land.",
  );
  byId("first-game").hidden = !!game && !game.finished;
  redraw(byId("beside-prompt"), ...((game && viewOf(game).besidePrompt?.(game)) ?? []));
}

/**
 * @param {string} id
 * @param {string[]} lines
 */
function showList(id, lines) {
  byId(id).replaceChildren(...[...new Set(lines)].map((line) => make("li", {}, line)));
}
