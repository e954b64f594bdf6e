// Staying in step with the server, through sleep and lost Wi-Fi.

import catalogue from "../catalogue.js";
import { ask, openSocket } from "./api.js";
import { setLasting } from "./complaints.js";
import { AT_COMPUTER } from "./device.js";
import { older } from "./saves.js";
import { store } from "./store.js";
import { _ } from "./words.js";

/** @import { OutlineView, State } from "../schema.js" */

// Once phones are shut out, nothing listens that could tell them so.
const OFFLINE = AT_COMPUTER
  ? _("Dicekeeper is not answering. Trying to reconnect.")
  : _("Dicekeeper is not answering, or the computer has shut phones out. Trying to reconnect.");
const RECONNECT_MS = 1000;
const SILENCE_MS = 12_000; // the server speaks every few seconds

/**
 * @param {(state: State) => void} showState
 * @param {(jpeg: Blob, outlines: OutlineView[]) => Promise<void>} showPicture
 * @param {() => void} [onLost] called while the server does not answer
 */
export function follow(showState, showPicture, onLost) {
  const socket = openSocket("ws");
  const askForPicture = () => socket.readyState === WebSocket.OPEN && socket.send("picture");
  /** @type {OutlineView[]} */
  let outlines = [];
  let heardAt = Date.now(); // which goes on counting while the device sleeps
  const watchdog = setInterval(() => Date.now() - heardAt > SILENCE_MS && reconnect(), 500);
  let inStep = false;

  /** @param {State} state */
  function take(state) {
    if (state.edition !== catalogue.edition) return location.reload();
    setLasting("offline", "");
    // A save's reply can overtake the socket. But a server that has started again is believed.
    if (!inStep || !older(state.game, store.state.game)) showState(state);
    inStep = true;
  }

  async function reconnect() {
    clearInterval(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    setTimeout(follow, RECONNECT_MS, showState, showPicture, onLost);
    // This also keeps up a browser that accepts the certificate for pages but not for sockets.
    const reply = await ask("GET", "state");
    if (reply?.ok) return take(reply.answer);
    setLasting("offline", reply?.answer.detail ?? OFFLINE);
    onLost?.();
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
