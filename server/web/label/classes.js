// The dataset's classes: their names, buttons and keys. A face is a place among them, from 1.

import { make } from "../common/dom.js";
import { dieButton, FACES } from "../dice/dice.js";
import { store } from "./state.js";

/** The face of a die that has been found, and has no class yet. */
export const UNNAMED = 0;

export const nameOf = (/** @type {number} */ face) => store.state.classes[face - 1] ?? "?";

export const ordinary = (classes = store.state.classes) => `${classes}` === `${FACES}`;

const isNumber = (/** @type {string} */ name) => /^\d+$/.test(name);

/** Numbers go in their own order, whatever the order of an import's list. */
export function faces() {
  const all = store.state.classes.map((_, at) => at + 1);
  const numbers = store.state.classes.every(isNumber);
  return numbers ? all.toSorted((a, b) => Number(nameOf(a)) - Number(nameOf(b))) : all;
}

/** What to type for each class: its number, or else the lowest one that is free. */
export function keys() {
  let free = 0;
  return store.state.classes.map((name) => {
    if (isNumber(name)) return name;
    do free++;
    while (store.state.classes.includes(`${free}`));
    return `${free}`;
  });
}

/**
 * @param {number} face
 * @param {string} label to go before its name
 * @param {() => unknown} onclick
 * @param {string | null} [ariaPressed]
 */
export function classButton(face, label, onclick, ariaPressed = null) {
  const [name, key] = [nameOf(face), keys()[face - 1]];
  if (ordinary() && face) return dieButton(face, `${label} ${name}`, onclick, { ariaPressed });
  const properties = { className: "class", ariaLabel: `${label} ${name}`, ariaPressed, onclick };
  return make("button", properties, name, !!key && key !== name && make("kbd", {}, key));
}

export const classChoices = () => faces().map((face) => [`${face}`, nameOf(face)]);

/** As people type a list of them: `plus, blank, minus`, or `1-20`. */
export function parseClasses(/** @type {string} */ text) {
  return text.split(/[,;\n]/).flatMap((part) => {
    const [, first, last] = (part.match(/^\s*(\d{1,3})\s*(?:-|–|to)\s*(\d{1,3})\s*$/) ?? []).map(
      Number,
    );
    if (first < last) return Array.from({ length: last - first + 1 }, (_, n) => `${first + n}`);
    return part.trim() || [];
  });
}
