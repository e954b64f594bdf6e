// Correcting one die.

import { openDialog } from "../common/dialog.js";
import { button, buttons, make } from "../common/dom.js";
import { _ } from "../common/words.js";
import { editorFor } from "../state.js";
import { diceRow, dieButton, FACES, typedFace } from "./dice.js";
import { sayIfKept } from "./teaching.js";

/** @import { DieView } from "../schema.js" */

/**
 * @param {DieView} die
 * @param {boolean} inPicture
 */
export function askForFace({ track, face: shown }, inPicture) {
  // The camera's number for a die is its own for good; one entered by hand may pass to another.
  const edit = editorFor((game) => track < 0 && game.revision);
  /** @param {number} face */
  async function choose(face) {
    if (!(await edit("corrections", { track, face }))) return;
    close();
    sayIfKept();
  }
  const faces = () =>
    FACES.map((face) =>
      dieButton(face, String(face), () => choose(face), {
        ariaPressed: String(face === shown),
        autofocus: face === (shown || 1),
      }),
    );
  const { element, close } = openDialog("correct", "in-game", () => [
    _("What does this die show?"),
    make("div", { id: "correct-faces", className: "dice" }, ...faces()),
    buttons(inPicture && button(_("It is not a die"), () => choose(0))),
  ]);
  element.onkeydown = (event) => {
    if (typedFace(event) && !event.repeat) choose(typedFace(event));
  };
}

/** @param {DieView} die */
export function correctableDie(die) {
  const label = die.face
    ? _("Correct this {face}", { face: die.face })
    : _("Correct this unseen die");
  return dieButton(die.face, label, () => askForFace(die, false));
}

/** @param {DieView[]} roll */
export const correctableThrow = (roll) =>
  diceRow(_("Thrown: tap one to correct it"), roll.map(correctableDie));
