// Rollacka's scorecards, box by box.

import { button, make } from "../dom.js";
import { openTimeline } from "../history/timeline.js";
import { editorFor } from "../live.js";

/** @import { Box, Card, Rollacka } from "./rollacka.js" */

/** @param {Rollacka} game */
export function scores(game) {
  return game.board.cards.map((card, seat) => sheet(game, card, seat));
}

/**
 * @param {Rollacka} game
 * @param {Card} card
 * @param {number} seat
 */
function sheet(game, card, seat) {
  const playing = !game.finished && seat === game.seat;
  const won = game.winners.includes(card.player);
  const bonuses = card.bonuses === 1 ? "1 bonus" : `${card.bonuses} bonuses`;
  // With many players, the rounds still to come would push some cards off the screen.
  const rounds = game.board.cards.length > 2 ? game.board.round : game.board.dice_per_round.length;
  return make(
    "article",
    { className: playing || won ? "card panel lit" : "card panel" },
    make(
      "h3",
      {},
      make("bdi", { className: "player" }, card.player),
      won && make("small", {}, "winner"),
      make("span", { className: "total" }, String(card.total)),
    ),
    make(
      "table",
      { ariaLabel: `${card.player}'s rounds` },
      ...game.board.dice_per_round.slice(0, rounds).map((_, at) => line(game, seat, at + 1)),
    ),
    card.bonuses > 0 && make("p", { className: "bonus" }, `★ ${bonuses}: tap a box to make it 0`),
  );
}

/**
 * @param {Rollacka} game
 * @param {number} seat
 * @param {number} round
 */
function line(game, seat, round) {
  const { player, turns } = game.board.cards[seat];
  const turn = turns.at(round - 1);
  /**
   * @param {Box} box
   * @param {number} at
   */
  function explain({ face, clearable }, at) {
    const edit = editorFor(() => "a bonus can be spent in any turn");
    const take = () => edit("moves", { move: { kind: "bonus", player, round, face } });
    const offer = clearable ? { label: `Spend a bonus on this ${face}`, take } : undefined;
    openTimeline(game.id, { name: `${seat}-${round}-${at}`, offer });
  }
  const boxes =
    turn?.boxes.map((box, at) => cell(box, () => explain(box, at))) ??
    Array.from({ length: game.board.dice_per_round[round - 1] }, () =>
      make("span", { className: "box" }),
    );
  const total = turn
    ? `${turn.rollacka ? "★" : ""}${turn.total}${turn.provisional ? "?" : ""}`
    : "";
  return make(
    "tr",
    { className: turn?.provisional ? "provisional" : "" },
    make("th", { scope: "row" }, String(round)),
    make("td", {}, make("div", { className: "boxes" }, ...boxes)),
    make(
      "td",
      { className: "sum", title: turn?.provisional ? "If these dice are kept" : "" },
      total,
    ),
  );
}

/**
 * @param {Box} box
 * @param {() => void} explain
 */
function cell({ face, points, cleared, clearable }, explain) {
  const kind = clearable ? "clearable" : cleared ? "cleared" : points ? "" : "free";
  const ariaLabel = `${points} for a ${face}${cleared ? ", cleared by a bonus" : ""}. Why?`;
  return button(String(points), explain, { className: `box ${kind}`, ariaLabel, title: ariaLabel });
}
