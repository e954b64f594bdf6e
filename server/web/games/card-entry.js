// Tapping in a card of Roll For It!, and changing its points.

import { byId, dieButton, FACES, typedFace } from "../dom.js";
import { editLatest } from "../live.js";

const MOST_PICTURED = 6;
const cardDialog = byId("card", HTMLDialogElement);
const pointsDialog = byId("points", HTMLDialogElement);

/**
 * @param {HTMLDialogElement} dialog
 * @param {object} move
 */
async function play(dialog, move) {
  if (await editLatest("moves", { move })) dialog.close();
}

/** @param {string} slot */
export function askForCard(slot) {
  /** @type {number[]} */
  let faces = [];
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
  byId("card-done").onclick = () => play(cardDialog, { kind: "card", slot, faces });
  byId("deck-empty").onclick = () => play(cardDialog, { kind: "deck-empty" });
  cardDialog.showModal();
  byId("card-done").focus();
}

/**
 * @param {string} slot
 * @param {number} points
 */
export function askForPoints(slot, points) {
  const input = byId("points-value", HTMLInputElement);
  input.valueAsNumber = points;
  byId("points-title").textContent = `What is card ${slot} worth?`;
  byId("points-form").onsubmit = (event) => {
    event.preventDefault();
    play(pointsDialog, { kind: "points", slot, points: input.valueAsNumber });
  };
  pointsDialog.showModal();
  input.select();
}
