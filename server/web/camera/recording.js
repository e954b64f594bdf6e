// The switch that records the camera, and the notice that every screen shows meanwhile.

import { ask, post } from "../common/api.js";
import { AT_COMPUTER } from "../common/device.js";
import { button, buttons, make, note } from "../common/dom.js";
import { _ } from "../common/words.js";
import { store } from "../state.js";
import { closeCamera } from "./setup.js";

/** @import { RecordingView } from "../schema.js" */

const ASK_EVERY_MS = 2000;
const SEEN = "recording-seen";

/** @param {RecordingView | null} recording */
export const recordingSwitch = (recording) => [
  make("h3", {}, _("Recording")),
  ...(AT_COMPUTER
    ? [
        note(_("A recording lets you replay a misread throw, or send it with a report.")),
        buttons(recording?.on ? stop() : button(_("Start recording"), () => turn(true))),
      ]
    : [note(_("It is switched on and off at the computer."))]),
];

const stop = () => button(_("Stop recording"), () => turn(false));

/** @param {import("../state.js").Display} state */
export function recordingNotice({ recording }) {
  if (!recording) return false;
  const { on, file, megabytes, budget_megabytes, problem } = recording;
  const outcome = file ?? problem ?? "";
  if (!on && !(AT_COMPUTER && outcome && outcome !== sessionStorage.getItem(SEEN))) return false;
  const said = on ? _("● Recording the camera") : (problem ?? _("The recording is saved"));
  const dismiss = () => {
    sessionStorage.setItem(SEEN, outcome);
    store.set({ recording });
  };
  return make(
    "section",
    { id: "recording", className: "buttons quiet", ariaLabel: _("Recording") },
    make("b", { role: "status", className: on || problem ? "error" : "" }, said),
    note(file ?? ""),
    on &&
      note(
        _("{used} of {most} MB", {
          used: Math.round(megabytes),
          most: Math.round(budget_megabytes),
        }),
      ),
    AT_COMPUTER && (on ? stop() : button(_("OK"), dismiss)),
  );
}

/** @param {boolean} on */
async function turn(on) {
  const recording = await post("recording", { on });
  if (!recording) return;
  sessionStorage.removeItem(SEEN);
  store.set({ recording });
  closeCamera();
}

export async function followRecording() {
  const reply = await ask("GET", "recording"); // the page says elsewhere if there is none
  if (reply?.ok) store.set({ recording: reply.answer });
  setTimeout(followRecording, ASK_EVERY_MS);
}
