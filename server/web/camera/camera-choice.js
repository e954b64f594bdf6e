// Choosing a camera, and saying so when there is no picture.

import { post } from "../common/api.js";
import { AT_COMPUTER } from "../common/device.js";
import { button, buttons, div, make, note, PLAYS } from "../common/dom.js";
import { _ } from "../common/words.js";
import { openNewGame } from "../new-game/new-game.js";
import { stillPicture } from "../picture/frames.js";
import { store } from "../state.js";
import { startBrowserCamera, stopBrowserCamera } from "./browser-camera.js";
import { closeCamera, openCamera } from "./setup.js";

/**
 * @import { CameraChoice, CameraView } from "../schema.js"
 * @import { Display } from "../state.js"
 * @import { Preview } from "./previews.js"
 */

/** @param {CameraView} camera */
export const isServersWebcam = ({ choice, state }) => state === "on" && /^\d+$/.test(choice);

/** @param {CameraView} camera */
export const messageOf = ({ state, message }) =>
  state === "starting" ? _("Starting the camera…") : message;

/** @param {Partial<CameraChoice>} choice */
export async function choose(choice) {
  if (!(await post("camera", choice))) return;
  stopBrowserCamera();
  if (choice.choice === "off" || choice.choice === "demo") closeCamera();
  else openCamera("aim");
}

export async function chooseManual() {
  await choose({ choice: "off" });
  if (store.state.game?.setup.demo ?? true) openNewGame(null);
}

/** @param {string} [deviceId] */
async function chooseBrowser(deviceId) {
  if (await startBrowserCamera(deviceId)) openCamera("aim");
}

/** @param {Display} state */
export function chooser({ ownCameras, camera }) {
  const { cameras = [], problem } = ownCameras ?? {};
  // Most systems lend a webcam to one program at a time, and Dicekeeper may be that one.
  const ours = isServersWebcam(camera) && cameras.filter(({ busy }) => busy).length === 1;
  const named = AT_COMPUTER || cameras.length > 1;
  return [
    make("h3", {}, _("Which camera will watch the table?")),
    div(
      "cameras",
      ...(named
        ? cameras.map((preview) => cameraTile(preview, ours))
        : [tile(_("This device's camera"), "camera/on-books.svg", () => chooseBrowser())]),
      AT_COMPUTER && tile(_("Use my phone"), "camera/on-books.svg", () => openCamera("phone")),
    ),
    named &&
      !cameras.length &&
      note(problem ?? _("If the browser asks, allow it to use the camera.")),
    buttons(
      camera.state === "on" && button(_("Keep the camera that is on"), () => openCamera("aim")),
      button(_("No camera"), chooseManual),
    ),
  ];
}

/**
 * @param {Preview} preview
 * @param {boolean} ours if it is busy, it is the one that Dicekeeper has open
 */
function cameraTile({ deviceId, label, picture, busy }, ours) {
  if (busy && ours) return tile(label, stillPicture(), () => openCamera("aim"));
  return tile(busy ? _("{label} (in use)", { label }) : label, picture, () =>
    chooseBrowser(deviceId),
  );
}

/**
 * @param {string} label
 * @param {string | undefined} src
 * @param {() => unknown} onclick
 */
const tile = (label, src, onclick) =>
  make(
    "button",
    { key: label, onclick },
    src ? make("img", { src, alt: "" }) : make("i", {}),
    make("span", {}, label),
  );

/**
 * Above the table, while there is no picture.
 * @param {CameraView} camera
 */
export function cameraNotice(camera) {
  if (camera.state === "on" || camera.state === "off") return false;
  return make(
    "div",
    { id: "no-picture", className: "strip quiet", ...PLAYS },
    make("p", { id: "camera-message" }, messageOf(camera)),
    camera.state === "missing" &&
      make(
        "div",
        { id: "offers", className: "buttons" },
        button(_("Choose a camera"), () => openCamera("choose")),
        button(_("Play without"), chooseManual),
      ),
  );
}
