// Correcting one die.

import { edit } from "./api.js";
import { byId, dieButton, FACES } from "./dom.js";

/** @import { Die, Game } from "./types.js" */

const dialog = byId("correct", HTMLDialogElement);

/** @type {Game | null} */
let game = null;

/**
 * A die keeps its name while play goes on, so a correction goes to the newest revision.
 * @param {Game | null} latest
 */
export function correctIn(latest) {
  if (latest?.id !== game?.id) dialog.close();
  game = latest;
}

/**
 * @param {Die | number} die a die of a recorded throw, or a track in the picture
 * @param {number} shown
 */
export function askForFace(die, shown) {
  if (!game) return;
  /** @param {number} face */
  async function choose(face) {
    if (face === shown || (game && (await edit(game, "corrections", { die, face }))))
      dialog.close();
  }
  byId("correct-faces").replaceChildren(
    ...FACES.map((face) => {
      const choice = dieButton(face, String(face), () => choose(face));
      choice.ariaPressed = String(face === shown);
      return choice;
    }),
  );
  Object.assign(byId("not-a-die"), { hidden: typeof die !== "number", onclick: () => choose(0) });
  dialog.showModal();
}

/** @param {Die} die */
export function correctableDie(die) {
  return dieButton(die.face, `Correct this ${die.face}`, () => askForFace(die, die.face));
}
