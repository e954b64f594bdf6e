// The dice of this turn, and the buttons that play it.

import { edit } from "./api.js";
import { correctableDie, correctableThrow } from "./correct.js";
import { diceRow, dieButton, FACES, UNSEEN } from "./dice.js";
import { button, byId, make } from "./dom.js";
import {
  byHand,
  enter,
  seenSoFar,
  throwDue,
  toggle,
  typeFace,
  typing,
  untype,
  watched,
} from "./entry.js";
import { takePhoto } from "./photo.js";
import { redraw } from "./redraw.js";
import { store, viewOf } from "./state.js";

/**
 * @import { Hand } from "./games/view.js"
 * @import { GameView } from "./schema.js"
 * @import { Display } from "./state.js"
 */

export function setUpTurn() {
  store.watch(["game", "camera", "entry"], draw);
}

/** @param {GameView} game */
function keypad(game) {
  const { typed } = store.state.entry;
  const entered = typed.map((face, at) => dieButton(face, `Remove this ${face}`, () => untype(at)));
  const blanks = Array.from({ length: game.board.dice_to_throw - typed.length }, () =>
    make("span", { className: "die blank" }),
  );
  const keys = FACES.map((face) => dieButton(face, `Enter ${face}`, () => typeFace(face)));
  return [
    diceRow("This throw", [...entered, ...blanks]),
    diceRow("Tap each face thrown, or type it", keys),
  ];
}

/** @type {Hand["thrown"]} */
function thrown(roll, purpose) {
  const { chosen, correcting } = store.state.entry;
  if (!roll.length) return [];
  if (!byHand() || correcting) return [correctableThrow(roll)];
  const dice = roll.map(({ track, face }) => {
    if (face === UNSEEN) return correctableDie({ track, face });
    const die = dieButton(face, `Choose this ${face}`, () => toggle(track));
    die.ariaPressed = String(chosen.includes(track));
    return die;
  });
  return [diceRow(`Thrown: tap or type dice to ${purpose}`, dice)];
}

/** @param {GameView} game */
function remedies(game) {
  const { asked, correcting = false } = store.state.entry;
  const buttons = [];
  if (game.board.roll.length && byHand()) {
    const flip = () => enter({ correcting: !correcting });
    buttons.push(button("Correct a die", flip, { ariaPressed: String(correcting) }));
  }
  if (throwDue()) buttons.push(button("Photograph the throw", takePhoto));
  if (watched()) {
    const flip = () => enter({ asked: !asked, typed: seenSoFar(game) });
    buttons.push(
      button("Enter by hand", flip, { ariaPressed: String(asked) }),
      button("That didn't count", () => edit(game, "void")),
      button("Go on from the table", () => edit(game, "go-on")),
    );
  }
  return buttons;
}

/** @param {Display} state */
function draw({ game, entry: { chosen, mistyped = 0 } }) {
  const panel = byId("turn");
  panel.hidden = !game || game.finished;
  if (!game) return;
  const roll = game.board.roll;
  const faces = roll.filter(({ track }) => chosen.includes(track)).map(({ face }) => face);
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
