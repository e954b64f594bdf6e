// The camera's dialog: choose one, bring in a phone if that is the choice, and aim it.

import { closeDialog, isOpen } from "../common/dialog.js";
import { _ } from "../common/words.js";
import { letIn, phoneAsCamera } from "../phones/phones.js";
import { openDialog, store } from "../state.js";
import { advanced } from "./advanced.js";
import { resumeBrowserCamera, startBrowserCamera } from "./browser-camera.js";
import { chooser } from "./camera-choice.js";
import { previewCameras } from "./previews.js";
import { trial } from "./trial.js";

const STEPS = { choose: chooser, phone: phoneAsCamera, aim: trial };

/** @typedef {keyof typeof STEPS} Step */

export const closeCamera = () => closeDialog("camera");

/** @param {Step} [step] */
export function openCamera(step) {
  step ??= ["off", "missing"].includes(store.state.camera.state) ? "choose" : "aim";
  store.set({ cameraStep: step, ownCameras: null });
  const { element } = openDialog("camera", "wide", (state) => [
    _("Camera"),
    ...STEPS[state.cameraStep ?? step](state),
    state.cameraStep !== "phone" && advanced(state),
  ]);
  element.onclose = () => isOpen("camera") || store.set({ cameraStep: null, ownCameras: null });
  if (step === "choose") previewCameras();
  if (step === "phone") letIn(true);
}

export function setUpCamera() {
  store.watch(["camera"], ({ camera, cameraStep }, before) => {
    resumeBrowserCamera(camera);
    const another = camera.browser && camera.browser !== before.camera.browser;
    if (cameraStep === "phone" && another) openCamera("aim");
  });
}

/** The phone's code ends so. */
export async function becomeCameraIfInvited() {
  if (location.hash !== "#camera") return;
  history.replaceState(null, "", location.pathname); // or a reload would take the camera back
  openCamera("aim");
  await startBrowserCamera();
}
