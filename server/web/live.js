// Staying in step with the server, through sleep and lost Wi-Fi.

import { edit, get, openSocket, replied } from "./api.js";

/** @import { Game, Outline, State } from "./types.js" */

const RECONNECT_MS = 1000;
const SILENCE_MS = 12_000; // the server speaks every few seconds

/** @type {Game | null} */
let latest = null;

export const latestGame = () => latest;

/**
 * For a dialog, which stays open while play goes on. Its change is refused once the game has moved
 * on from what it was opened for.
 * @param {(game: Game) => unknown} subject what must still be as it is now
 * @returns {(path: string, body: object) => Promise<unknown>}
 */
export function editorFor(subject) {
  const opened = latest;
  const about = (/** @type {Game} */ game) => JSON.stringify([game.id, subject(game)]);
  return async (path, body) =>
    opened && edit(latest && about(latest) === about(opened) ? latest : opened, path, body);
}

/**
 * @param {(state: State) => void} showState
 * @param {(jpeg: Blob, outlines: Outline[]) => Promise<void>} showPicture
 */
export function follow(showState, showPicture) {
  const socket = openSocket("ws");
  const askForPicture = () => socket.readyState === WebSocket.OPEN && socket.send("picture");
  /** @type {Outline[]} */
  let outlines = [];
  let heardAt = Date.now(); // which goes on counting while the device sleeps
  const watchdog = setInterval(() => Date.now() - heardAt > SILENCE_MS && reconnect(), 500);

  /** @param {State} state */
  async function take(state) {
    // A change may be announced before its reply, while its dialog still takes the keys.
    await replied();
    if (state.game?.id !== latest?.id) closeGameDialogs();
    latest = state.game;
    showState(state);
  }

  async function reconnect() {
    clearInterval(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    setTimeout(follow, RECONNECT_MS, showState, showPicture);
    // This also keeps up a browser that accepts the certificate for pages but not for sockets.
    const state = await get("state");
    if (state) take(state);
    else closeGameDialogs();
  }

  socket.onopen = askForPicture;
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => {
    heardAt = Date.now();
    if (data instanceof Blob) {
      // A hidden page gets no animation frames, and so no pictures.
      showPicture(data, outlines).finally(() => requestAnimationFrame(askForPicture));
      return;
    }
    const message = JSON.parse(data);
    outlines = message.outlines ?? outlines;
    if (message.state) take(message.state);
  };
}

/** What they ask about would mean something else in another game, or after a restart. */
function closeGameDialogs() {
  for (const dialog of document.querySelectorAll("dialog"))
    if ("inGame" in dialog.dataset) dialog.close();
}
