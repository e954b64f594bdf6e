// Switches that each browser remembers for itself.

import { byId } from "./dom.js";

/**
 * @param {string} id of its button
 * @param {string} label
 * @param {boolean} byDefault
 * @param {() => void} onChange
 * @returns {() => boolean} whether it is on
 */
export function setting(id, label, byDefault, onChange) {
  const on = () => (localStorage.getItem(id) ?? String(byDefault)) === "true";
  const show = () => (byId(id).textContent = `Turn ${label} ${on() ? "off" : "on"}`);
  byId(id).onclick = () => {
    localStorage.setItem(id, String(!on()));
    show();
    onChange();
  };
  show();
  return on;
}
