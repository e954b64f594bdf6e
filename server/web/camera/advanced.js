// What few tables need: numbered webcams, streams, 1080p, recording and the demos.

import { post } from "../common/api.js";
import { button, buttons, checkbox, div, form, inputIn, make } from "../common/dom.js";
import { _ } from "../common/words.js";
import { store } from "../state.js";
import { fullHd, setFullHd } from "./browser-camera.js";
import { choose, isServersWebcam } from "./camera-choice.js";
import { recordingSwitch } from "./recording.js";

const WEBCAMS = [0, 1, 2, 3];

/** @param {import("../state.js").Display} state */
export function advanced({ camera, descriptions, recording }) {
  const webcams = WEBCAMS.map((index) =>
    button(
      _("Camera {index}", { index }),
      () => choose({ choice: "webcam", index, full_hd: fullHd() }),
      {
        ariaPressed: String(camera.choice === String(index)),
      },
    ),
  );
  const demos = Object.entries(descriptions)
    .filter(([, { has_demo }]) => has_demo)
    .map(([game, { title }]) =>
      button(_("{title} demo", { title }), () => choose({ choice: "demo", game })),
    );
  const size = { checked: fullHd(), onchange: switchSize };
  return make(
    "details",
    { id: "advanced" },
    make("summary", {}, _("Advanced")),
    div(
      "stack",
      checkbox(_("Use 1080p, for small dice or many players"), size),
      make("h3", {}, _("A webcam that stays on without this page")),
      buttons(...webcams),
      streamForm(),
      ...recordingSwitch(recording),
      make("h3", {}, _("Demos")),
      buttons(...demos),
    ),
  );
}

const streamForm = () =>
  form(
    {},
    (fields) => choose({ choice: "stream", url: inputIn(fields).value }),
    make("h3", {}, make("label", { htmlFor: "stream-url" }, _("A network camera's stream"))),
    buttons(
      make("input", {
        id: "stream-url",
        required: true,
        placeholder: _("http://… or rtsp://…"),
        autocomplete: "off",
      }),
      make("button", {}, _("Connect")),
    ),
  );

function switchSize() {
  const { camera } = store.state;
  setFullHd(!fullHd());
  if (isServersWebcam(camera))
    post("camera", { choice: "webcam", index: Number(camera.choice), full_hd: fullHd() });
}
