// Choosing a camera, and saying so when there is no picture.

import { post } from "./api.js";
import {
  browserCameras,
  fullHd,
  setFullHd,
  startBrowserCamera,
  stopBrowserCamera,
} from "./browser-camera.js";
import { button, byId, checkbox } from "./dom.js";
import { setUpRecording } from "./recording.js";

/** @import { Camera } from "./types.js" */

const WEBCAMS = [0, 1, 2, 3];
const dialog = byId("camera", HTMLDialogElement);
/** @type {number | undefined} */
let serversWebcam;

/** @param {{choice: string, index?: number, full_hd?: boolean, url?: string, game?: string}} choice */
async function choose(choice) {
  if (await post("camera", choice)) {
    stopBrowserCamera();
    dialog.close();
  }
}

/** @param {string} [deviceId] */
async function chooseBrowser(deviceId) {
  // The server lets go first, since most systems give a webcam to one program at a time.
  if (serversWebcam !== undefined) await post("camera", { choice: "off" });
  if (await startBrowserCamera(deviceId)) dialog.close();
}

function switchSize() {
  setFullHd(!fullHd());
  if (serversWebcam !== undefined)
    post("camera", { choice: "webcam", index: serversWebcam, full_hd: fullHd() });
}

async function open() {
  const named = await browserCameras();
  byId("browser-cameras").replaceChildren(
    ...(named.length > 1
      ? named.map((device) => button(device.label, () => chooseBrowser(device.deviceId)))
      : [button("This browser's camera", () => chooseBrowser())]),
  );
  dialog.showModal();
}

/** @param {Camera} camera */
export function showCamera({ choice, state, message }) {
  serversWebcam = WEBCAMS.find((index) => state === "on" && choice === String(index));
  byId("view").hidden = state !== "on" && state !== "ended";
  byId("no-picture").hidden = state === "on" || state === "off";
  byId("camera-message").textContent = state === "starting" ? "Starting the camera…" : message;
  byId("offers").hidden = state === "starting";
  byId("webcams").replaceChildren(
    ...WEBCAMS.map((index) =>
      button(`Camera ${index}`, () => choose({ choice: "webcam", index, full_hd: fullHd() }), {
        ariaPressed: String(choice === String(index)),
      }),
    ),
  );
  byId("choose-manual").ariaPressed = String(choice === "off");
}

/** @param {() => void} onManual called once the players have chosen to enter throws by hand */
export function setUpCameraChoice(onManual) {
  const size = { checked: fullHd(), onchange: switchSize };
  byId("stream-form").before(checkbox("Use 1080p, for small dice or many players", size));
  setUpRecording(dialog);
  byId("open-camera").onclick = open;
  byId("offer-browser").onclick = () => chooseBrowser();
  byId("offer-demo").onclick = byId("choose-demo").onclick = () => choose({ choice: "demo" });
  byId("choose-other-demo").onclick = () => choose({ choice: "demo", game: "roll-for-it" });
  byId("offer-manual").onclick = byId("choose-manual").onclick = () =>
    choose({ choice: "off" }).then(onManual);
  byId("stream-form").onsubmit = (event) => {
    event.preventDefault();
    choose({ choice: "stream", url: byId("stream-url", HTMLInputElement).value });
  };
}
