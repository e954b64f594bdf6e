// The dice of this turn, and playing it by hand.

import { edit } from "./api.js";
import { correctableDie } from "./correct.js";
import { button, byId, diceRow, dieButton, FACES, make, typedFace } from "./dom.js";
import { viewOf } from "./games/index.js";
import { takePhoto } from "./photo.js";
import { redraw } from "./redraw.js";

/** @import { Die, Game, Hand } from "./types.js" */

const panel = byId("turn");

/** @type {Game | null} */
let game = null;
let watched = false;
let askedForKeys = false;
let correcting = false;
/** @type {number[]} */
let typed = [];
/** @type {Set<Die["track"]>} */
let chosen = new Set();
let mistyped = 0; // a face that was asked for but not thrown

const byHand = () => askedForKeys || !watched;
const throwDue = () => byHand() && Boolean(game?.board.throw);
const typing = () => throwDue() && Boolean(game?.board.dice_to_throw);

/**
 * @param {Game | null} latest
 * @param {boolean} cameraOn
 */
export function showTurn(latest, cameraOn) {
  if (latest?.id !== game?.id || latest?.revision !== game?.revision) {
    [typed, chosen, correcting, mistyped] = [[], new Set(), false, 0];
    if (latest?.board.throw && askedForKeys) typed = seenSoFar(latest);
    else askedForKeys = false;
  }
  [game, watched] = [latest, cameraOn];
  draw();
}

/** @param {Game} game */
function seenSoFar(game) {
  return game.loose.length < game.board.dice_to_throw ? [...game.loose] : [];
}

/** @param {() => unknown} change */
function redrawAfter(change) {
  return () => {
    change();
    draw();
  };
}

/** @param {number} face */
async function type(face) {
  if (!game || typed.length === game.board.dice_to_throw) return;
  typed.push(face);
  draw();
  if (typed.length === game.board.dice_to_throw) {
    const move = { kind: game.board.throw, faces: typed };
    if (!(await edit(game, "moves", { move }))) redrawAfter(() => typed.pop())();
  }
}

/**
 * Chooses one more die with that face, and leaves Enter to do the rest.
 * @param {number} face
 */
function pick(face) {
  /** @type {Die[]} */
  const roll = game?.board.roll ?? [];
  const die = roll.find((die) => die.face === face && !chosen.has(die.track));
  if (!roll.length) return;
  if (die) chosen.add(die.track);
  else mistyped = face;
  draw();
  aimEnter();
}

/** Enter must never make a move other than the one typed. */
function aimEnter() {
  const [only, another] = panel.querySelectorAll("[name=use-chosen]");
  (only instanceof HTMLElement && !another && !mistyped ? only : panel).focus();
}

function backspace() {
  if (typing()) return redrawAfter(() => typed.pop())();
  [chosen, mistyped] = [new Set(), 0];
  draw();
  aimEnter();
}

/** @param {Game} game */
function keypad(game) {
  const entered = typed.map((face, at) =>
    dieButton(
      face,
      `Remove this ${face}`,
      redrawAfter(() => typed.splice(at, 1)),
    ),
  );
  const blanks = Array.from({ length: game.board.dice_to_throw - typed.length }, () =>
    make("span", { className: "die blank" }),
  );
  const keys = FACES.map((face) => dieButton(face, `Enter ${face}`, () => type(face)));
  return [
    diceRow("This throw", [...entered, ...blanks]),
    diceRow("Tap each face thrown, or type it", keys),
  ];
}

/** @type {Hand["thrown"]} */
function thrown(roll, purpose) {
  if (!roll.length) return [];
  if (!byHand() || correcting)
    return [diceRow("Thrown: tap one to correct it", roll.map(correctableDie))];
  const dice = roll.map(({ track, face }) => {
    const toggle = redrawAfter(() => chosen.delete(track) || chosen.add(track));
    const die = dieButton(face, `Choose this ${face}`, toggle);
    die.ariaPressed = String(chosen.has(track));
    return die;
  });
  return [diceRow(`Thrown: tap or type dice to ${purpose}`, dice)];
}

/** @param {Game} game */
function remedies(game) {
  const buttons = [];
  if (game.board.roll.length && byHand()) {
    const toggle = redrawAfter(() => (correcting = !correcting));
    buttons.push(button("Correct a die", toggle, { ariaPressed: String(correcting) }));
  }
  if (throwDue()) buttons.push(button("Photograph the throw", takePhoto));
  if (watched) {
    const toggle = redrawAfter(() => ([askedForKeys, typed] = [!askedForKeys, seenSoFar(game)]));
    buttons.push(
      button("Enter by hand", toggle, { ariaPressed: String(askedForKeys) }),
      button("That didn't count", () => edit(game, "void")),
      button("Go on from the table", () => edit(game, "go-on")),
    );
  }
  return buttons;
}

function draw() {
  panel.hidden = !game || game.finished;
  if (!game) return;
  /** @type {Die[]} */
  const roll = game.board.roll;
  const faces = roll.filter(({ track }) => chosen.has(track)).map(({ face }) => face);
  const hand = { byHand: byHand(), chosen: faces, thrown };
  const slip = `There is no ${mistyped} left to choose. Backspace starts again.`;
  redraw(
    panel,
    ...viewOf(game).dice(game, hand),
    ...(typing() ? keypad(game) : []),
    mistyped > 0 && make("p", { className: "error", role: "alert" }, slip),
    make("div", { className: "buttons" }, ...viewOf(game).actions(game, hand)),
    make("div", { className: "buttons quiet" }, ...remedies(game)),
  );
}

addEventListener("keydown", (event) => {
  if (!byHand() || document.querySelector("dialog[open]")) return;
  if (typedFace(event)) {
    // Or else the Enter that follows a throw would press whatever was clicked last, such as Undo.
    const focused = document.activeElement;
    if (focused instanceof HTMLButtonElement && !panel.contains(focused)) focused.blur();
    (typing() ? type : pick)(typedFace(event));
  }
  if (event.key === "Backspace") backspace();
});
