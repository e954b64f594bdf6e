// Saying what has gone wrong, where it will be seen.

import { make } from "./dom.js";
import { store } from "./store.js";

const READING_MS = 10_000; // for which a complaint outlasts news from the server

// Dialogs that open over others go last in the page.
export const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? null;

/**
 * About something just done, in the open dialog or else at the top of the page. An empty one clears it.
 * @param {...string} messages
 */
export function complain(...messages) {
  const said = [...new Set(messages)].filter(Boolean);
  if (said.length || store.state.complaint.said.length)
    store.set({ complaint: { said, at: performance.now(), dialog: topDialog() } });
}

/**
 * Adds to the complaint on show, once.
 * @param {string} message
 */
export const complainToo = (message) => complain(...saidIn(topDialog()), message);

/**
 * The server's own trouble, shown whenever it is heard from.
 * @param {string} message
 */
export function complainOnPage(message) {
  const { at, dialog } = store.state.complaint;
  if (!dialog && performance.now() - at > READING_MS) complain("");
  setLasting("server", message);
}

/**
 * Says something for as long as it is true.
 * @param {keyof typeof store.state.lasting} kind
 * @param {string} message
 */
export function setLasting(kind, message) {
  const { lasting } = store.state;
  if (lasting[kind] !== message) store.set({ lasting: { ...lasting, [kind]: message } });
}

/** @param {Element | null} place a dialog, or the page */
const saidIn = (place) =>
  store.state.complaint.dialog === place ? store.state.complaint.said : [];

/** @param {Element | null} place */
export function troubles(place) {
  const { delay, offline, camera, server } = store.state.lasting;
  const lasting = delay || offline || camera || (place ? "" : server);
  return [...saidIn(place), ...(lasting ? [lasting] : [])]
    .map((text) => text.charAt(0).toUpperCase() + text.slice(1))
    .reduce((before, text) => `${before.replace(/[^.?]$/, "$&.")} ${text}`.trim(), "");
}

export const problemNotice = (said = troubles(null)) =>
  make("p", { id: "problem", role: "alert", hidden: !said }, said);
