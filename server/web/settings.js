// Switches that each browser remembers for itself.

import { byId } from "./dom.js";
import { store } from "./state.js";

/** @typedef {"voice" | "hints" | "watching" | "throwByThrow"} Switch */

/**
 * @param {Switch} name in the store, and the id of its button
 * @param {string} toTurnOn what the button says
 * @param {string} toTurnOff
 */
export function setUpSetting(name, toTurnOn, toTurnOff) {
  store.watch([name], (state) => {
    byId(name).textContent = state[name] ? toTurnOff : toTurnOn;
  });
  recall(name);
  byId(name).onclick = () => flip(name);
}

/** @param {Switch} name */
export function recall(name) {
  store.set({ [name]: (localStorage.getItem(name) ?? String(store.state[name])) === "true" });
}

/** @param {Switch} name */
export function flip(name) {
  localStorage.setItem(name, String(!store.state[name]));
  store.set({ [name]: !store.state[name] });
}
