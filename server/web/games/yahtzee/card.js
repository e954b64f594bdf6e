// Yahtzee's cards: what each box holds, or would score.

import { coloursOf, tinted } from "../../colours.js";
import { dieFace, UNSEEN } from "../../dice.js";
import { button, make } from "../../dom.js";
import { doubtMark } from "../../doubts.js";
import { openTimeline } from "../../history/browsing.js";
import { editorFor, store } from "../../state.js";

/**
 * @import { EntryView, HandView } from "../../schema.js"
 * @import { Yahtzee } from "../yahtzee.js"
 */

const UPPER_BOXES = 6;
const UPPER_TARGET = 63;
const KEYS = "ABCDEFGHIJKLM";

/**
 * The hand that a tap on this player's card would score.
 * @param {Yahtzee} game
 * @param {number} seat
 */
const handOf = (game, seat) => game.board.hands.find((hand) => hand.seat === seat);

/**
 * The cards of those who have a box to choose, side by side.
 * @param {Yahtzee} game
 */
export function table(game) {
  if (game.finished) return [];
  return [
    make("div", { className: "yahtzee" }, waiting(game), ...halves(game, game.board.on_show)),
  ];
}

/**
 * @param {Yahtzee} game
 * @param {number} seat
 */
export function scorecard(game, seat) {
  const hand = handOf(game, seat);
  const card = halves(game, [seat], true);
  return [make("div", { className: "yahtzee whole" }, !!hand && handLine(game, hand), ...card)];
}

/**
 * @param {Yahtzee} game
 * @param {number} seat
 */
export function summary(game, seat) {
  const { filled, upper, upper_bonus } = game.board.cards[seat];
  const left = Object.keys(game.board.boxes).length - Object.keys(filled).length;
  const top = upper_bonus ? "upper bonus won" : `upper ${upper} of ${UPPER_TARGET}`;
  const text = handOf(game, seat)?.ended ? "A box to choose" : `${left} to fill, ${top}`;
  return game.finished ? [] : [make("p", { className: "yahtzee-summary" }, text)];
}

/**
 * It is there even when nobody waits, so that the boxes below stay under the finger.
 * @param {Yahtzee} game
 */
function waiting(game) {
  const [oldest, ...others] = game.board.hands.filter(({ ended }) => ended);
  if (!oldest) {
    const { last_scorer, last_score } = game.board;
    const name = !!last_scorer && make("bdi", { className: "player" }, last_scorer);
    return make("p", { className: "hand" }, name, ` ${last_score}`);
  }
  const line = handLine(game, oldest);
  if (others.length) line.append(make("small", {}, `+${others.length} waiting`));
  return line;
}

/**
 * @param {Yahtzee} game
 * @param {HandView} hand
 */
function handLine(game, { seat, faces, turn, ended }) {
  const dice = make("span", { className: "dice" }, ...faces.map((face) => dieFace(face)));
  const check = button("", () => openTimeline(game.id, { name: `waiting-${turn}` }), {
    ariaLabel: `Check these dice: ${faces.map((face) => face || "unseen").join(" ")}`,
  });
  if (ended) check.append(dice);
  const line = make(
    "p",
    { className: "hand waits" },
    make("bdi", { className: "player" }, game.seats[seat].name),
    make("span", {}, faces.includes(UNSEEN) ? "has an unseen die in" : "picks a box for"),
    ended ? check : dice,
  );
  return tinted(line, coloursOf(game)[seat]);
}

/**
 * The upper boxes and the lower, with a column for each seat.
 * @param {Yahtzee} game
 * @param {number[]} seats
 * @param {boolean} [whole] on a card of its own, which has room to mark close calls
 */
function halves(game, seats, whole) {
  const colours = coloursOf(game);
  const rows = Object.entries(game.board.boxes).map(([box, title], at) => {
    const cells = seats.map((seat) => {
      const filled = game.board.cards[seat].filled[box];
      const mark = !!whole && !!filled && doubtMark(game, seat, filled.turn);
      return tinted(make("td", {}, cell(game, seat, box, KEYS[at]), mark), colours[seat]);
    });
    const key = !whole && make("kbd", { ariaHidden: "true" }, KEYS[at]);
    return make("tr", {}, make("th", { scope: "row" }, key, title), ...cells);
  });
  const bonuses = seats.map((seat) => {
    const { upper, upper_bonus } = game.board.cards[seat];
    return make("td", {}, upper_bonus ? `+${upper_bonus}` : `${upper}/${UPPER_TARGET}`);
  });
  const bonus = make(
    "tr",
    { className: "upper" },
    make("th", { scope: "row" }, "Bonus"),
    ...bonuses,
  );
  const head = (/** @type {string} */ title) => {
    const names = seats.map((seat) => {
      const name = make("bdi", { className: "player" }, game.seats[seat].name);
      return tinted(make("th", { scope: "col" }, name), colours[seat]);
    });
    return !whole && make("tr", {}, make("th", { scope: "col" }, title), ...names);
  };
  return [
    make("table", {}, head("Upper"), ...rows.slice(0, UPPER_BOXES), bonus),
    make("table", {}, head("Lower"), ...rows.slice(UPPER_BOXES)),
  ];
}

/**
 * @param {Yahtzee} game
 * @param {number} seat
 * @param {string} box
 * @param {string} key for whoever has waited longest
 */
function cell(game, seat, box, key) {
  const [player, title] = [game.seats[seat].name, game.board.boxes[box]];
  const [filled, hand] = [game.board.cards[seat].filled[box], handOf(game, seat)];
  if (filled) {
    const why = () => openTimeline(game.id, { name: `${seat}-${box}` });
    return scoreButton(filled, why, "filled", `in ${player}'s ${title}. Why?`);
  }
  const offer = hand?.offers[box];
  if (!offer || game.id !== store.state.game?.id) return make("span", { className: "empty" });
  // The next player's throws do not make the tap stale; a change to these dice does.
  const edit = editorFor((latest) => {
    const now = handOf(/** @type {Yahtzee} */ (latest), seat);
    return [now?.turn, now?.faces];
  });
  const fill = () =>
    store.state.watching || edit("moves", { move: { kind: "score", box, player } });
  const kind = offer.points ? "offer" : "offer nothing";
  const choice = scoreButton(offer, fill, kind, `for ${player} in ${title}`);
  if (hand === game.board.hands[0]) choice.ariaKeyShortcuts = key;
  return choice;
}

/**
 * @param {EntryView} entry
 * @param {() => unknown} onclick
 * @param {string} className
 * @param {string} where
 */
function scoreButton({ points, bonus }, onclick, className, where) {
  const ariaLabel = `${points}${bonus ? ` +${bonus}` : ""} ${where}`;
  const score = button(String(points), onclick, { className, ariaLabel, title: ariaLabel });
  if (bonus) score.append(make("small", {}, ` +${bonus}`));
  return score;
}
