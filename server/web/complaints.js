// Saying what has gone wrong, where it will be seen.

import { byId, setText } from "./dom.js";

export const OFFLINE = "Dicekeeper is not answering. Everything so far is saved; trying again.";

/**
 * Shows a message in the open dialog, or else at the top of the page. An empty one clears it.
 * @param {string} message
 */
export function complain(message, place = dialogError() ?? byId("problem")) {
  setText(place, message && message[0].toUpperCase() + message.slice(1));
  place.toggleAttribute("hidden", !message);
  if (message && place.closest("dialog")) place.scrollIntoView({ block: "center" });
}

// Dialogs that open over others go last in the page.
const dialogError = () => [...document.querySelectorAll("dialog[open] .error")].at(-1);

/**
 * The server's own trouble, shown whenever it is heard from.
 * @param {string} message
 */
export function complainOnPage(message) {
  if (dialogError()?.textContent === OFFLINE) complain("");
  complain(message, byId("problem"));
}
