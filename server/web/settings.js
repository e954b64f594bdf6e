// Switches that each browser remembers for itself.

import { byId } from "./dom.js";
import { store } from "./state.js";

/**
 * @param {"voice" | "hints"} name in the store, and the id of its button
 * @param {string} label
 */
export function setUpSetting(name, label) {
  store.watch([name], (state) => {
    byId(name).textContent = `Turn ${label} ${state[name] ? "off" : "on"}`;
  });
  store.set({ [name]: (localStorage.getItem(name) ?? String(store.state[name])) === "true" });
  byId(name).onclick = () => {
    localStorage.setItem(name, String(!store.state[name]));
    store.set({ [name]: !store.state[name] });
  };
}
