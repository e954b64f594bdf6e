// The dice of this turn, and entering throws and set-asides by hand.

import { edit } from "./api.js";
import { correctableDie } from "./correct.js";
import { button, byId, dieButton, FACES, make } from "./dom.js";

/** @import { Game } from "./types.js" */

const panel = byId("turn");

/** @type {Game | null} */
let game = null;
let watched = false;
let askedForKeys = false;
let correcting = false;
/** @type {number[]} */
let typed = [];
/** @type {Set<number>} */
let chosen = new Set();

const byHand = () => askedForKeys || !watched;
const typing = () => byHand() && (game?.phase === "numbers" || game?.phase === "throw");

/**
 * @param {Game | null} latest
 * @param {boolean} cameraOn
 */
export function showTurn(latest, cameraOn) {
  if (latest?.id !== game?.id || latest?.revision !== game?.revision) {
    [typed, chosen, correcting] = [[], new Set(), false];
    if (latest?.phase === "throw" && askedForKeys) typed = seenSoFar(latest);
    else askedForKeys = false;
  }
  [game, watched] = [latest, cameraOn];
  draw();
}

/** @param {Game} game */
function seenSoFar(game) {
  return game.loose.length < game.dice_in_play ? [...game.loose] : [];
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
  if (!game || typed.length === game.dice_in_play) return;
  typed.push(face);
  draw();
  if (typed.length === game.dice_in_play) {
    const move = { kind: game.phase === "numbers" ? "numbers" : "roll", faces: typed };
    if (!(await edit(game, "moves", { move }))) redrawAfter(() => typed.pop())();
  }
}

/**
 * @param {string} title
 * @param {Node[]} dice
 */
function row(title, dice) {
  return make("div", {}, make("h3", {}, title), make("div", { className: "dice" }, ...dice));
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
  const blanks = Array.from({ length: game.dice_in_play - typed.length }, () =>
    make("span", { className: "die blank" }),
  );
  const keys = FACES.map((face) => dieButton(face, `Enter ${face}`, () => type(face)));
  return [
    row("This throw", [...entered, ...blanks]),
    row("Tap each face thrown, or type it", keys),
  ];
}

/** @param {Game} game */
function thrown(game) {
  if (!byHand() || correcting)
    return row("Thrown: tap one to correct it", game.roll.map(correctableDie));
  const dice = game.roll.map(({ face }, at) => {
    const toggle = redrawAfter(() => chosen.delete(at) || chosen.add(at));
    const die = dieButton(face, `Choose this ${face}`, toggle);
    die.ariaPressed = String(chosen.has(at));
    return die;
  });
  return row("Thrown: tap the dice to set aside", dice);
}

/** @param {Game} game */
function actions(game) {
  const buttons = [];
  if (game.phase === "choose" && byHand()) {
    const move = { kind: "keep", faces: [...chosen].map((at) => game.roll[at].face) };
    const properties = { className: "primary", disabled: !chosen.size };
    buttons.push(button("Set aside", () => edit(game, "moves", { move }), properties));
  }
  if (game.phase === "choose") {
    const properties = { className: byHand() ? "" : "primary" };
    buttons.push(button("Done: keep all", () => edit(game, "done"), properties));
  }
  if (game.phase === "choose" && byHand()) {
    const toggle = redrawAfter(() => (correcting = !correcting));
    buttons.push(button("Correct a die", toggle, { ariaPressed: String(correcting) }));
  }
  if (watched) {
    const toggle = redrawAfter(() => ([askedForKeys, typed] = [!askedForKeys, seenSoFar(game)]));
    buttons.push(button("Enter by hand", toggle, { ariaPressed: String(askedForKeys) }));
  }
  return make("div", { className: "buttons" }, ...buttons);
}

function draw() {
  panel.hidden = !game || game.finished;
  if (!game) return;
  const buttons = () => [...panel.getElementsByTagName("button")];
  const focused = buttons().findIndex((button) => button.matches(":focus"));
  panel.replaceChildren(
    ...(game.aside.length ? [row("Set aside", game.aside.map(correctableDie))] : []),
    ...(game.roll.length ? [thrown(game)] : []),
    ...(typing() ? keypad(game) : []),
    actions(game),
  );
  buttons()[focused]?.focus({ preventScroll: true });
}

addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (!typing() || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
  if (FACES.includes(Number(key))) type(Number(key));
  if (key === "Backspace") redrawAfter(() => typed.pop())();
});
