// Scores that rest on a close call: their marks, and their questions.

import { button, make, note } from "../common/dom.js";
import { _, inWords, ngettext } from "../common/words.js";
import { openTimeline } from "../history/browsing.js";
import { openDialog, playersOf, store } from "../state.js";
import { questionView } from "./question.js";

/** @import { GameView, QuestionView } from "../schema.js" */

/**
 * In a past game, this opens the timeline at that move.
 * @param {GameView} game
 * @param {QuestionView} doubt
 */
function examine(game, { id, step }) {
  if (game.id !== store.state.game?.id) return openTimeline(game.id, { step });
  // It closes once the doubt is settled, whoever settles it.
  openDialog("close-call", "in-game medium", ({ game }) => {
    const doubt = game?.doubts.find((doubt) => doubt.id === id);
    return !!game && !!doubt && [subject(game, doubt), questionView(game, doubt)];
  });
}

/**
 * @param {GameView} game
 * @param {QuestionView} doubt
 */
function subject(game, { seats, round }) {
  const players = playersOf(game);
  return seats.length
    ? _("{names}, round {round}", { names: inWords(seats.map((seat) => players[seat])), round })
    : _("The game");
}

/**
 * For a score, if it rests on a close call. It opens the latest.
 * @param {GameView} game
 * @param {number} seat
 * @param {number} [turn] for the score of one turn, counted from 0 over all players; else the total
 */
export function doubtMark(game, seat, turn) {
  const doubt = game.doubts.findLast((d) => d.seats.includes(seat) && d.turn === (turn ?? d.turn));
  if (!doubt) return false;
  const name = playersOf(game)[seat];
  const label =
    turn === undefined
      ? _("{name}'s total: a close call. Check it", { name })
      : _("{name}, round {round}: a close call. Check it", { name, round: doubt.round });
  return button("?", () => examine(game, doubt), {
    className: "doubt",
    ariaLabel: label,
    title: label,
  });
}

/**
 * What keeps a finished game's result provisional.
 * @param {GameView} game
 */
export function stillOpen(game) {
  if (!game.finished || !game.provisional) return false;
  const rows = game.doubts.map((doubt) =>
    make(
      "li",
      {},
      button(`${subject(game, doubt)}: ${doubt.text}`, () => examine(game, doubt)),
    ),
  );
  const heading = ngettext(
    "The result is provisional: it rests on {n} close call",
    "The result is provisional: it rests on {n} close calls",
    rows.length,
  );
  return make(
    "div",
    { className: "doubts-left stack" },
    make("h3", {}, heading),
    make("ul", { className: "doubts stack" }, ...rows),
    note(_("It counts in the standings once these are answered, or the result is accepted.")),
  );
}
