// Saving every throw that comes to rest in front of the camera.

import { complainOnPage, post, request } from "../api.js";
import { stayAwake } from "../awake.js";
import { resumeBrowserCamera, startBrowserCamera } from "../browser-camera.js";
import { button, buttons, make, note, placeAt, showFrame } from "../dom.js";
import { follow } from "../live.js";
import { path } from "./dataset.js";

const RENEW_MS = 2000;
const canvas = make("canvas", { id: "live", role: "img", ariaLabel: "The camera's picture" });
const outlines = make("div", {});
const view = make("div", { id: "picture", hidden: true }, canvas, outlines);
const status = note("");
const toggle = button("Start capturing", () => capture(!renewal), { className: "primary" });
const snap = button("Save this picture now", async () => {
  status.textContent = (await post(path("snap"))) ?? "";
});
const own = button("Use this browser's camera", () => startBrowserCamera());
let renewal = 0;

/** @param {boolean} on */
function capture(on) {
  const address = path("capture");
  const tell = () => request("POST", address, { on });
  if (on || renewal) tell();
  clearInterval(renewal);
  renewal = on ? setInterval(tell, RENEW_MS) : 0;
  toggle.textContent = on ? "Stop capturing" : "Start capturing";
  stayAwake(on);
}

follow(
  ({ camera, advice, problem }) => {
    complainOnPage(problem ?? "");
    own.hidden = camera.state === "on";
    view.hidden = toggle.hidden = snap.hidden = !own.hidden;
    status.textContent = own.hidden ? advice.join(" ") : camera.message || "No camera is on.";
  },
  async (jpeg, dice) => {
    await showFrame(canvas, jpeg);
    const drawn = dice.map(({ box, face }) => {
      const outline = make("span", { className: "outline" }, make("b", {}, String(face)));
      placeAt(outline, box);
      return outline;
    });
    outlines.replaceChildren(...drawn);
  },
);
resumeBrowserCamera();

export function capturePanel() {
  const element = make(
    "div",
    { className: "panel stack" },
    make("h2", {}, "Capture"),
    note("Keep throwing: each throw is saved and pre-labelled, and none is scored meanwhile."),
    view,
    buttons(toggle, snap, own),
    status,
  );
  return { element, close: () => capture(false) };
}
