// Asking the server for things, and saying why when it refuses.

import { byId, setText } from "./dom.js";
import { spendTap } from "./taps.js";

/** @import { Game } from "./types.js" */

const OFFLINE = "Dicekeeper is not answering. Everything so far is saved; trying again.";
export const PLAYER = "player";
const DOUBLE_TAP_MS = 400;
const REPLY_PATIENCE_MS = 2000;

let lastTap = { what: "", at: 0 };
let replies = Promise.resolve();

/** Settles once every change posted so far has its reply, or is overdue. */
export const replied = () => replies;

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

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] a file, or anything to send as JSON
 * @returns {Promise<any>} the reply, or null if there is none but a complaint
 */
export async function request(method, path, body) {
  const file = body instanceof Blob;
  const headers = {
    "Content-Type": file ? "application/octet-stream" : "application/json",
    Player: encodeURIComponent(localStorage.getItem(PLAYER) ?? ""),
  };
  try {
    const sent = { method, headers, body: file ? body : JSON.stringify(body) };
    const reply = await fetch(`/api/${path}`, sent);
    const answer = await reply.json();
    if (!reply.ok || method !== "GET") complain(reply.ok ? "" : answer.detail);
    return reply.ok ? answer : null;
  } catch {
    complain(OFFLINE);
    return null;
  }
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/**
 * The second half of a double tap is dropped, even if the first has already changed the game.
 * @param {string} path
 * @param {object} [body]
 */
export async function post(path, body = {}) {
  const before = lastTap;
  lastTap = { what: path + JSON.stringify({ ...body, revision: 0 }), at: performance.now() };
  if (before.what === lastTap.what && lastTap.at - before.at < DOUBLE_TAP_MS) return null;
  const reply = request("POST", path, body);
  const overdue = new Promise((giveUp) => setTimeout(giveUp, REPLY_PATIENCE_MS));
  replies = replies.then(() => Promise.race([reply, overdue]));
  return reply;
}

/**
 * Changes the game, provided that it is still as the player saw it.
 * @param {Game} game
 * @param {string} path
 * @param {object} [body]
 */
export function edit(game, path, body) {
  spendTap();
  return post(`game/${path}`, { game: game.id, revision: game.revision, ...body });
}

/** @param {string} path */
export function openSocket(path) {
  return new WebSocket(new URL(`/${path}`, location.href.replace(/^http/, "ws")));
}
