// Switches that each browser remembers for itself.

import { store } from "../state.js";

const SWITCHES = /** @type {const} */ (["voice", "hints", "watching", "throwByThrow"]);

export function setUpSettings() {
  store.watch(["watching"], ({ watching }) => document.body.classList.toggle("watching", watching));
  addEventListener("click", holdBack, true);
  for (const name of SWITCHES)
    store.set({ [name]: (localStorage.getItem(name) ?? String(store.state[name])) === "true" });
}

/** @param {typeof SWITCHES[number]} name */
export function flip(name) {
  localStorage.setItem(name, String(!store.state[name]));
  store.set({ [name]: !store.state[name] });
}

/**
 * On a screen that only shows the game, such as a television, or a tablet within a child's reach.
 * @param {MouseEvent} click
 */
function holdBack(click) {
  const control = click.target instanceof Element && click.target.closest("[data-on-show] button");
  if (store.state.watching && control) click.stopPropagation();
}
