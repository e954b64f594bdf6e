// Playing by keyboard: dice by their faces, buttons by their shortcuts, and Enter.

import { topDialog } from "../common/complaints.js";
import { typedFace } from "../dice/dice.js";
import { store } from "../state.js";
import { byHand, enter, toggle, typeFace, typing, untype } from "./entry.js";

const FIELD = "input, select, textarea";

export function setUpKeys() {
  addEventListener("keydown", (event) => {
    const inField = event.target instanceof Element && event.target.matches(FIELD);
    if (store.state.watching || inField || event.key === "Shift") return;
    const [dialog, { answering }] = [topDialog(), store.state];
    const pressed = pressShortcut(event, dialog ?? document);
    if (answering || event.key === "?") store.set({ answering: event.key === "?" });
    if (!pressed && !dialog && byHand()) playKey(event);
  });
}

/**
 * A view may give any button a key, as its `ariaKeyShortcuts`.
 * @param {KeyboardEvent} event
 * @param {ParentNode} within
 */
function pressShortcut({ key, repeat, ctrlKey, metaKey, altKey }, within) {
  if (repeat || ctrlKey || metaKey || altKey) return false;
  const button = [...within.querySelectorAll("button")].find(
    ({ ariaKeyShortcuts }) => ariaKeyShortcuts === key.toUpperCase(),
  );
  button?.click();
  return Boolean(button);
}

/** @param {KeyboardEvent} event */
function playKey(event) {
  const face = typedFace(event);
  if (face) (typing() ? typeFace : pick)(face);
  else if (event.key === "Backspace" && typing()) untype();
  else if (event.key === "Backspace") enter({ chosen: [], mistyped: 0 });
  if (face || event.key === "Backspace") aimEnter();
  const aimless = !(event.target instanceof Element && event.target.closest("button, a, summary"));
  if (event.key === "Enter" && !event.repeat && aimless) pressEnter(event);
}

/**
 * Chooses one more die with that face, and leaves Enter to do the rest.
 * @param {number} face
 */
function pick(face) {
  const { game, entry } = store.state;
  const roll = game?.board.roll ?? [];
  const die = roll.find((die) => die.face === face && !entry.chosen.includes(die.track));
  if (die) toggle(die.track);
  else if (roll.length) enter({ mistyped: face });
}

/** Or the next Enter would press whatever was clicked last, such as Undo. */
export const aimEnter = () => document.getElementById("turn")?.focus({ preventScroll: true });

/**
 * It plays exactly the dice that are typed or chosen, or with none the one thing that is urged.
 * @param {KeyboardEvent} event
 */
function pressEnter(event) {
  const { chosen, typed, mistyped } = store.state.entry;
  const meant = chosen.length || typed.length ? "[name=use-chosen]" : ".primary";
  const [only, another] = document.querySelectorAll(`#turn ${meant}:enabled`);
  if (mistyped || another || !(only instanceof HTMLElement)) return;
  event.preventDefault();
  only.click();
}
