// Starts the labelling page. No other module does anything until it is called from here.

import { wakeLock } from "../awake.js";
import { resumeBrowserCamera } from "../browser-camera.js";
import { complainOnPage } from "../complaints.js";
import { follow } from "../live.js";
import { holdRedrawsDuringTaps } from "../redraw.js";
import { showPicture } from "./capture.js";
import { INITIAL, store } from "./state.js";
import { setUpSteps } from "./steps.js";
import { setUpUploads } from "./uploads.js";

async function start() {
  store.set(INITIAL);
  holdRedrawsDuringTaps();
  setUpUploads();
  const stayAwake = wakeLock();
  store.watch(["capturing"], ({ capturing }) => stayAwake(capturing));
  store.watch(["live"], ({ live }) => complainOnPage(live?.problem ?? ""));
  addEventListener("beforeunload", (event) => store.state.unsaved && event.preventDefault());

  follow((live) => store.set({ live }), showPicture);
  resumeBrowserCamera();
  await setUpSteps();
}

start();
