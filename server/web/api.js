// Asking the server for things.

import { complain, OFFLINE } from "./complaints.js";
import { store } from "./store.js";
import { spendTap } from "./taps.js";

/** @import { GameView } from "./schema.js" */

export const PLAYER = "player";
const DOUBLE_TAP_MS = 400;
const REPLY_PATIENCE_MS = 2000;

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
  const before = store.state.lastPost;
  const [what, at] = [path + JSON.stringify({ ...body, revision: 0 }), performance.now()];
  store.set({ lastPost: { what, at } });
  if (before.what === what && at - before.at < DOUBLE_TAP_MS) return null;
  const reply = request("POST", path, body);
  const overdue = new Promise((giveUp) => setTimeout(giveUp, REPLY_PATIENCE_MS));
  store.set({ replies: store.state.replies.then(() => Promise.race([reply, overdue])) });
  return reply;
}

/**
 * Changes the game, provided that it is still as the player saw it.
 * @param {GameView} game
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
