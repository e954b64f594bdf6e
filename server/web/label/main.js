// Starts the labelling page.

import { resumeBrowserCamera } from "../camera/browser-camera.js";
import { complainOnPage } from "../common/complaints.js";
import { byId } from "../common/dom.js";
import { follow } from "../common/live.js";
import { holdPatchesDuringTaps, mount } from "../common/patch.js";
import { guardTaps } from "../common/taps.js";
import { wakeLock } from "../settings/awake.js";
import { setUpCapture, showPicture } from "./capture.js";
import { forgetDigits } from "./keys.js";
import { INITIAL, store } from "./state.js";
import { setUpSteps, studio } from "./steps.js";
import { takeDroppedFiles } from "./uploads.js";

store.set(INITIAL);
holdPatchesDuringTaps();
guardTaps();
takeDroppedFiles();
setUpCapture();
addEventListener("beforeunload", (event) => store.state.unsaved && event.preventDefault());
addEventListener("pointerdown", forgetDigits, true);
store.watch(["visit"], forgetDigits);
const stayAwake = wakeLock();
store.watch(["capture"], ({ capture }) => stayAwake(!!capture));
store.watch(["live"], ({ live }, before) => {
  // Anything else that is on show is this page's own, and stays until it is dealt with.
  if (live?.problem !== before.live?.problem) complainOnPage(live?.problem ?? "");
  if (live) resumeBrowserCamera(live.camera);
});

mount(byId("studio"), studio);
follow((live) => store.set({ live }), showPicture);
setUpSteps();
