// Talking to the server.

import { byId } from "./dom.js";

/** @import { Game, Outline, State } from "./types.js" */

const RECONNECT_MS = 1000;
const OFFLINE = "Dicekeeper is not answering. Your game is saved; trying again.";

/** @type {Game | null} */
let latest = null;

export const latestGame = () => latest;

/**
 * Shows a message in the open dialog, or else at the top of the page. An empty one clears it.
 * @param {string} message
 */
export function complain(message) {
  const place = document.querySelector("dialog[open] .error") ?? byId("problem");
  place.textContent = message && message[0].toUpperCase() + message.slice(1);
  place.toggleAttribute("hidden", !message);
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<boolean>} whether it was done
 */
export async function post(path, body) {
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(`api/${path}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    complain(reply.ok ? "" : (await reply.json()).detail);
    return reply.ok;
  } catch {
    complain(OFFLINE);
    return false;
  }
}

/**
 * Changes the game, provided that it is still as the player saw it.
 * @param {Game} game
 * @param {string} path
 * @param {object} [body]
 */
export function edit(game, path, body) {
  return post(`game/${path}`, { game: game.id, revision: game.revision, ...body });
}

/**
 * For a dialog, which stays open while play goes on.
 * @param {string} path
 * @param {object} [body]
 */
export async function editLatest(path, body) {
  return latest !== null && edit(latest, path, body);
}

/** @param {string} path */
export function openSocket(path) {
  return new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));
}

/**
 * @param {(state: State) => void} showState
 * @param {(jpeg: Blob, outlines: Outline[]) => Promise<void>} showPicture
 */
export function follow(showState, showPicture) {
  const socket = openSocket("ws");
  const askForPicture = () => socket.send("picture");
  /** @type {Outline[]} */
  let outlines = [];
  socket.onopen = askForPicture;
  socket.onmessage = ({ data }) => {
    if (data instanceof Blob) {
      // A hidden page gets no animation frames, and so no pictures.
      showPicture(data, outlines).finally(() => requestAnimationFrame(askForPicture));
      return;
    }
    const message = JSON.parse(data);
    if (message.outlines) {
      outlines = message.outlines;
      return;
    }
    if (message.state.game?.id !== latest?.id) closeGameDialogs();
    latest = message.state.game;
    showState(message.state);
  };
  socket.onclose = () => {
    closeGameDialogs();
    complain(OFFLINE);
    setTimeout(follow, RECONNECT_MS, showState, showPicture);
  };
}

/** What they ask about would mean something else in another game, or after a restart. */
function closeGameDialogs() {
  for (const dialog of document.querySelectorAll("dialog"))
    if ("inGame" in dialog.dataset) dialog.close();
}
