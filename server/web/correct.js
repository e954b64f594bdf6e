// Correcting one die.

import { byId, dieButton, FACES } from "./dom.js";
import { editorFor } from "./live.js";

/** @import { Die } from "./types.js" */

const dialog = byId("correct", HTMLDialogElement);

/**
 * @param {Die} die
 * @param {boolean} inPicture
 */
export function askForFace({ track, face: shown }, inPicture) {
  // The camera's number for a die is its own for good; one entered by hand may pass to another.
  const edit = editorFor((game) => track < 0 && game.revision);
  /** @param {number} face */
  async function choose(face) {
    if (await edit("corrections", { track, face })) dialog.close();
  }
  byId("correct-faces").replaceChildren(
    ...FACES.map((face) => {
      const choice = dieButton(face, String(face), () => choose(face));
      choice.ariaPressed = String(face === shown);
      return choice;
    }),
  );
  Object.assign(byId("not-a-die"), { hidden: !inPicture, onclick: () => choose(0) });
  dialog.showModal();
}

/** @param {Die} die */
export function correctableDie(die) {
  return dieButton(die.face, `Correct this ${die.face}`, () => askForFace(die, false));
}
