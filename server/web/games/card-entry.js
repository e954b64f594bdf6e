// Tapping in a card of Roll For It!, and changing its points.

import { byId, dieButton, FACES, typedFace } from "../dom.js";
import { editorFor } from "../live.js";

const MOST_PICTURED = 6;
const cardDialog = byId("card", HTMLDialogElement);
const pointsDialog = byId("points", HTMLDialogElement);

/**
 * Plays the dialog's move, if it is the same turn and no card has been won since.
 * @param {HTMLDialogElement} dialog
 * @returns {(move: object) => Promise<void>}
 */
function playerFor(dialog) {
  const edit = editorFor(({ seat, totals }) => [seat, totals]);
  return async (move) => void ((await edit("moves", { move })) && dialog.close());
}

/** @param {string} slot */
export function askForCard(slot) {
  /** @type {number[]} */
  let faces = [];
  const play = playerFor(cardDialog);
  /** @param {number[]} latest */
  function show(latest) {
    faces = latest.slice(0, MOST_PICTURED);
    const without = (/** @type {number} */ at) => faces.filter((_, other) => other !== at);
    byId("card-faces").replaceChildren(
      ...faces.map((face, at) => dieButton(face, `Remove this ${face}`, () => show(without(at)))),
    );
  }
  show([]);
  byId("card-title").textContent = `Which dice does card ${slot} picture?`;
  byId("card-keys").replaceChildren(
    ...FACES.map((face) => dieButton(face, `Add ${face}`, () => show([...faces, face]))),
  );
  cardDialog.onkeydown = (event) => {
    if (typedFace(event)) show([...faces, typedFace(event)]);
    if (event.key === "Backspace") show(faces.slice(0, -1));
  };
  byId("card-done").onclick = () => play({ kind: "card", slot, faces });
  byId("deck-empty").onclick = () => play({ kind: "deck-empty" });
  cardDialog.showModal();
  byId("card-done").focus();
}

/**
 * @param {string} slot
 * @param {number} points
 */
export function askForPoints(slot, points) {
  const input = byId("points-value", HTMLInputElement);
  const play = playerFor(pointsDialog);
  input.valueAsNumber = points;
  byId("points-title").textContent = `What is card ${slot} worth?`;
  byId("points-form").onsubmit = (event) => {
    event.preventDefault();
    play({ kind: "points", slot, points: input.valueAsNumber });
  };
  pointsDialog.showModal();
  input.select();
}
