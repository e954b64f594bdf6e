// Saving every throw that comes to rest in front of the camera.

import { startBrowserCamera } from "../camera/browser-camera.js";
import { post, request } from "../common/api.js";
import { button, buttons, div, make, note, select } from "../common/dom.js";
import { drawOver, livePicture, placedAt, showFrame } from "../picture/frames.js";
import { classChoices, ordinary } from "./classes.js";
import { path } from "./dataset.js";
import { store } from "./state.js";

/**
 * @import { OutlineView, Overview } from "../schema.js"
 * @import { Studio } from "./state.js"
 */

const RENEW_MS = 2000;

/** @type {Promise<Overview | null>} they go in order, or a late renewal could undo a Stop */
let told = Promise.resolve(null);

export function setUpCapture() {
  drawOver(() => store.state.outlines.map(outline));
  store.watch(["visit"], stop);
  setInterval(renew, RENEW_MS);
}

/** @type {(jpeg: Blob, outlines: OutlineView[]) => Promise<void>} */
export async function showPicture(jpeg, outlines) {
  if (store.state.step !== "Add") return;
  await showFrame(jpeg);
  store.set({ outlines });
}

/** @param {OutlineView} die */
const outline = ({ box, face }) =>
  make(
    "span",
    { className: "outline", style: placedAt(box) },
    ordinary() && make("b", {}, `${face}`),
  );

/** @type {(address: string, on: boolean, again?: boolean) => typeof told} */
function tell(address, on, again = false) {
  const body = { on, shown: Number(store.state.shown), again };
  told = told.then(() => request("POST", address, body));
  return told;
}

/** @param {boolean} [again] from the start of the video */
async function start(again) {
  const [was, capture] = [store.state.capture, { address: path("capture") }];
  store.set({ capture });
  const overview = await tell(capture.address, true, again);
  if (!(overview?.capturing ?? was) && capture === store.state.capture) stop();
}

/** The server stops by itself once a video has ended, or no page asks. */
async function renew() {
  const { capture } = store.state;
  const overview = capture && (await tell(capture.address, true));
  if (overview && !overview.capturing && capture === store.state.capture) stop();
}

function stop() {
  if (store.state.capture) tell(store.state.capture.address, false);
  store.set({ capture: null });
}

async function snap() {
  const snapped = await post(path("snap"), { shown: Number(store.state.shown) });
  store.set({ snapped: snapped ?? "" });
}

/** @param {Studio} state */
export function capturePanel({ live, capture, shown, snapped }) {
  const on = live?.camera.state === "on";
  const oneClass = select({ value: shown }, [["0", "any class"], ...classChoices()], (shown) => {
    store.set({ shown });
    if (capture) start();
  });
  const toggle = capture
    ? button("Stop capturing", stop, { className: "primary" })
    : on && button("Start capturing", () => start(), { className: "primary" });
  return div(
    "panel stack",
    make("h2", {}, "Capture"),
    note("Keep throwing: each throw is saved and pre-labelled, and none is scored meanwhile."),
    on && livePicture(),
    make("label", { className: "check" }, "Now showing", oneClass),
    buttons(
      toggle,
      on && button("Save this picture now", snap),
      live?.camera.choice === "file" &&
        button("Capture the video from its start", () => start(true)),
      !on && button("Use this browser's camera", () => startBrowserCamera()),
    ),
    note(snapped),
    !!live && note(on ? live.advice.join(" ") : live.camera.message || "No camera is on."),
  );
}
