// The game on the table: whose turn it is, the totals, the dice, and anything that is wrong.

import { cameraNotice } from "../camera/camera-choice.js";
import { complainOnPage } from "../common/complaints.js";
import { byId, div, MOVES, make } from "../common/dom.js";
import { _ } from "../common/words.js";
import { teachingNotice } from "../dice/teaching.js";
import { cameraView } from "../picture/picture.js";
import { coloursOf, tinted } from "../players/colours.js";
import { joiningNotice } from "../players/joining.js";
import { stillOpen } from "../questions/doubts.js";
import { openQuestion } from "../questions/question.js";
import { mount, store, viewOf } from "../state.js";
import { hintView, reviewView } from "../turn/coach.js";
import { turnPanel } from "../turn/turn.js";
import { undoneNotice } from "../turn/undo.js";
import { finale } from "./finale.js";
import { tiles } from "./tiles.js";

/**
 * @import { GameView } from "../schema.js"
 * @import { Display } from "../state.js"
 */

const CAPTURING = _("Throws are being saved for teaching, and are not scored.");
const OTHER_DICE = _("Dicekeeper is set to read dice other than 1 to 6, so throws are not scored.");

export function setUpBoard() {
  store.watch(["problem", "capturing", "other_dice", "game"], showProblem);
  mount(byId("board"), board);
}

/** @param {Display} state */
function showProblem({ problem, capturing, other_dice, game }) {
  const unscored = other_dice && game && !viewOf(game).showsOtherDice;
  complainOnPage(problem ?? (capturing ? CAPTURING : unscored ? OTHER_DICE : ""));
}

/** @param {Display} state */
function board(state) {
  const { game, camera, advice, secondThought } = state;
  if (!game) return [];
  const table = make(
    "section",
    { id: "table", ariaLabel: _("The table") },
    undoneNotice(state),
    teachingNotice(state),
    joiningNotice(state),
    !!secondThought && make("p", { id: "second-thought", className: "strip" }, secondThought.text),
    cameraNotice(camera),
    felt(game, state),
    warnings("mistakes", Object.values(game.board.marks)),
    warnings("advice", advice),
  );
  return [prompt(game), div("side", openQuestion(game), tiles(game)), table];
}

/** @param {GameView} game */
function prompt(game) {
  const { board, setup, paused, seats, finished } = game;
  const lit = finished ? seats.findIndex(({ place }) => place === 1) : game.seat;
  const stage = [setup.demo ? _("Demo") : setup.film && _("Video"), board.stage]
    .filter(Boolean)
    .join(" · ");
  const [headline, instruction] = paused
    ? [_("Paused"), _("No throw counts. Next: {headline}", { headline: board.headline })]
    : [board.headline, board.instruction];
  const section = make(
    "section",
    { id: "prompt", className: finished ? "over" : "", ariaLive: "polite" },
    div(
      "words",
      make("p", { id: "round" }, stage),
      make("h2", { id: "headline", style: { "--letters": headline.length } }, headline),
      make("p", { id: "instruction" }, instruction),
    ),
    ...(viewOf(game).besidePrompt?.(game) ?? []),
  );
  return tinted(section, paused ? "grey" : coloursOf(game)[lit]);
}

/**
 * @param {GameView} game
 * @param {Display} state
 */
function felt(game, { camera, cameraStep, hint, review }) {
  const properties = { id: "felt", role: "group", ariaLabel: _("The dice"), tabIndex: 0, ...MOVES };
  if (game.finished)
    return make("div", properties, stillOpen(game), finale(game), reviewView(game, review));
  const cards = viewOf(game).table(game);
  const picture = cameraStep !== "aim" && ["on", "ended"].includes(camera.state);
  const className = [picture && "has-picture", cards.length && "has-cards"]
    .filter(Boolean)
    .join(" ");
  const mat = make(
    "div",
    { id: "mat" },
    picture && cameraView(camera),
    cards.length > 0 && make("div", { id: "cards" }, ...cards),
  );
  const play = make(
    "div",
    { id: "play", className },
    !!className && mat,
    turnPanel(game),
    hintView(hint),
  );
  return make("div", properties, play);
}

/**
 * @param {string} id
 * @param {string[]} lines
 */
function warnings(id, lines) {
  const items = [...new Set(lines)].map((line) => make("li", {}, line));
  return make("ul", { id, className: "strip", ariaLive: "polite" }, ...items);
}
