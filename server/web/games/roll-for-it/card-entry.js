// Tapping in a card of Roll For It!, and changing its points.

import { confirmed } from "../../common/confirm.js";
import { closeDialog, openDialog } from "../../common/dialog.js";
import { button, buttons, div, form, inputIn, make } from "../../common/dom.js";
import { _ } from "../../common/words.js";
import { diceRow, dieButton, FACES, typedFace } from "../../dice/dice.js";
import { editorFor } from "../../state.js";

const MOST_PICTURED = 6;

/**
 * Plays a dialog's move, if it is the same turn and no card has been won since it was opened.
 * @param {string} id
 */
function playerFor(id) {
  const edit = editorFor(({ seat, seats }) => [seat, seats]);
  return async (/** @type {object} */ move) => (await edit("moves", { move })) && closeDialog(id);
}

/** @param {string} slot */
export function askForCard(slot) {
  const play = playerFor("card");
  const warning = _("No more cards will be turned up, and the game ends when none is left. Go on?");
  const endDeck = async () =>
    (await confirmed(warning, _("Yes, it is empty"))) && play({ kind: "deck-empty" });
  /** @type {number[]} */
  let faces = [];

  /** @param {number[]} tapped */
  function set(tapped) {
    faces = tapped.slice(0, MOST_PICTURED);
    refresh();
  }

  const { element, refresh } = openDialog("card", "in-game", () => {
    const pictured = faces.map((face, at) =>
      dieButton(face, _("Remove this {face}", { face }), () => set(faces.toSpliced(at, 1))),
    );
    const keys = FACES.map((face) =>
      dieButton(face, _("Add {face}", { face }), () => set([...faces, face])),
    );
    return [
      _("Which dice does card {slot} picture?", { slot }),
      div("dice", ...pictured),
      diceRow(_("Tap each one, or type it"), keys),
      buttons(
        button(_("Turn it up"), () => play({ kind: "card", slot, faces }), {
          className: "primary",
          autofocus: true,
        }),
        button(_("The deck is empty"), endDeck),
      ),
    ];
  });
  element.onkeydown = (event) => {
    if (typedFace(event)) set([...faces, typedFace(event)]);
    if (event.key === "Backspace") set(faces.slice(0, -1));
  };
}

/**
 * @param {string} slot
 * @param {number} points
 */
export function askForPoints(slot, points) {
  const play = playerFor("points");
  const limits = { min: "0", max: "99", required: true };
  const { element } = openDialog("points", "in-game", () => [
    _("What is card {slot} worth?", { slot }),
    form(
      {},
      (form) => play({ kind: "points", slot, points: inputIn(form).valueAsNumber }),
      make("input", {
        type: "number",
        ...limits,
        ariaLabel: _("Points"),
        defaultValue: `${points}`,
        autofocus: true,
      }),
      buttons(make("button", { className: "primary" }, _("Save"))),
    ),
  ]);
  inputIn(element).select();
}
