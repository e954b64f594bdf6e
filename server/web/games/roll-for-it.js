// Roll For It!: the turn, the cards and the players.

import { edit } from "../api.js";
import { correctableDie } from "../correct.js";
import { dieFace } from "../dice.js";
import { button, make, note } from "../dom.js";
import { openTimeline } from "../history/browsing.js";
import { scorecard } from "../scorecard.js";
import { askForCard, askForPoints } from "./roll-for-it/card-entry.js";

/**
 * @import { PlayerView, RollForItBoard, SlotView } from "../schema.js"
 * @import { GameWith, Hand } from "./view.js"
 */

/** @typedef {GameWith<RollForItBoard, import("../schema.js").RollForIt>} RollForIt */

/** @param {RollForIt} game */
const onScreenDeck = (game) => game.setup.deck_seed !== null;

/** @param {RollForIt} game */
export const options = (game) => ({ on_screen_deck: onScreenDeck(game) });

/** @param {RollForIt} game */
export const notice = (game) => game.board.notice;

/**
 * @param {RollForIt} game
 * @param {Hand} hand
 */
export function dice(game, hand) {
  return hand.thrown(game.board.roll, "place only those");
}

/**
 * @param {RollForIt} game
 * @param {Hand} hand
 */
export function actions(game, { byHand, chosen }) {
  const { slots, can_take_back, can_end, throw: due } = game.board;
  /** @param {object} move */
  const play = (move) => () => edit(game, "moves", { move });
  const buttons = slots.flatMap(({ slot, offer, offer_wins }) => {
    const faces = chosen.length ? common(offer, chosen) : offer;
    const wins = offer_wins && faces.length === offer.length;
    const label = wins ? `Take card ${slot}` : `Place ${faces.join(" ")} at ${slot}`;
    const place = button(label, play({ kind: "place", slot, faces }));
    if (wins) place.className = "primary";
    if (chosen.length) place.name = "use-chosen";
    return faces.length && faces.length >= chosen.length ? [place] : [];
  });
  const misfit = chosen.length > 0 && !buttons.length;
  if (can_take_back && byHand) buttons.push(button("Take back", play({ kind: "takeback" })));
  if (can_end) buttons.push(button(due ? "Pass" : "End turn", () => edit(game, "done")));
  const problem = `No card takes ${chosen.join(" ")}. Choose dice for one card at a time.`;
  return misfit ? [make("p", { className: "error", role: "alert" }, problem), ...buttons] : buttons;
}

/**
 * The faces that are in both, each die counted once.
 * @param {number[]} faces
 * @param {number[]} others
 */
function common(faces, others) {
  const left = [...others];
  return faces.filter((face) => left.includes(face) && left.splice(left.indexOf(face), 1));
}

/** @param {RollForIt} game */
export function scores(game) {
  const { slots } = game.board;
  const deck = onScreenDeck(game) ? "These cards are Dicekeeper's own, not the publisher's." : "";
  return [
    make("div", { className: "slots" }, ...slots.map((slot) => target(game, slot))),
    ...results(game),
    ...[notice(game), deck].filter(Boolean).map(note),
  ];
}

/** @param {RollForIt} game */
export function results(game) {
  const standings = game.board.players.map((_, seat) => standing(game, seat));
  return [make("div", { className: "standings" }, ...standings)];
}

/** @param {string} zone */
export const zoneTitle = (zone) => `Card ${zone}`;

/**
 * @param {RollForIt} game
 * @param {string} zone
 */
export function inZone(game, zone) {
  const slot = game.board.slots.find(({ slot }) => slot === zone);
  if (!onScreenDeck(game) || !slot?.pictured.length) return [];
  const faces = slot.pictured.map(({ face }) => dieFace(face));
  const points = make("b", {}, String(slot.points));
  return [make("div", { className: "drawn-card" }, ...faces, points)];
}

/**
 * @param {RollForIt} game
 * @param {SlotView} slot
 */
function target(game, { slot, pictured, points, awaited, placed, chance }) {
  const worth = button(`${points} points`, () => askForPoints(slot, points), {
    ariaLabel: `Card ${slot}: ${points} points. Change`,
    disabled: game.finished,
  });
  const faces = pictured.map((die) =>
    onScreenDeck(game) ? dieFace(die.face) : correctableDie(die),
  );
  return make(
    "article",
    { className: "slot panel", ariaLabel: `Card ${slot}` },
    make("h3", {}, slot, pictured.length > 0 && worth),
    make("div", { className: "dice pictured" }, ...faces),
    !!chance && note(`Chance: ${chance}`),
    awaited && button(`Enter card ${slot}`, () => askForCard(slot)),
    ...placed.map(({ seat, dice, provisional }) =>
      make(
        "div",
        { className: "dice placed" },
        nameOf(game.board.players[seat]),
        ...dice.map(correctableDie),
        ...provisional.map((face) => dieFace(face, "provisional")),
      ),
    ),
  );
}

/** @param {PlayerView} player */
function nameOf({ name, colour }) {
  const swatch = make("i", { className: "swatch", title: `${colour} dice`, hidden: !colour });
  swatch.style.background = colour;
  return make("span", { className: "named" }, swatch, make("bdi", { className: "player" }, name));
}

/**
 * @param {RollForIt} game
 * @param {number} seat
 */
function standing(game, seat) {
  const player = game.board.players[seat];
  const dice = `${player.free_dice} ${player.colour} ${player.free_dice === 1 ? "die" : "dice"}`;
  const cards = player.cards.map((points, at) =>
    button(String(points), () => openTimeline(game.id, { name: `${seat}-${at}` }), {
      ariaLabel: `A card of ${points} points. Why?`,
    }),
  );
  const won = make("div", { className: "buttons won" }, note(`${dice} free`), ...cards);
  return scorecard(game, seat, [won], nameOf(player));
}
