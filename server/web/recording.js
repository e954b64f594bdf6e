// The switch that records the camera, and the notice that every screen shows meanwhile.

import { post } from "./api.js";
import { button, buttons, byId, make, note } from "./dom.js";

/**
 * @typedef {object} Recording
 * @property {boolean} on
 * @property {string | null} file
 * @property {number} megabytes
 * @property {number} budget_megabytes
 * @property {string | null} problem
 */

const ASK_EVERY_MS = 2000;
const SEEN = "recording-seen";

/** @param {HTMLDialogElement} dialog in which the switch goes */
export function setUpRecording(dialog) {
  const atComputer = location.protocol === "http:";
  const [headline, where, used] = [make("b", { role: "status" }), note(""), note("")];
  const end = button("", () => (on ? turn(false) : dismiss()));
  const notice = make("section", { id: "recording", ariaLabel: "Recording", hidden: true });
  const toggle = button("", () => turn(!on), { hidden: !atComputer });
  let on = false;
  let outcome = "";

  /** @param {Recording} recording */
  function show(recording) {
    const { file, megabytes, budget_megabytes, problem } = recording;
    on = recording.on;
    outcome = file ?? problem ?? "";
    notice.hidden = !on && (!atComputer || !outcome || outcome === sessionStorage.getItem(SEEN));
    const said = on ? "● Recording the camera" : (problem ?? "The recording is saved");
    headline.className = on || problem ? "error" : "";
    if (headline.textContent !== said) headline.textContent = said; // or it is read out again
    if (where.textContent !== (file ?? "")) where.textContent = file; // or it cannot be copied
    used.textContent = on ? `${Math.round(megabytes)} of ${Math.round(budget_megabytes)} MB` : "";
    end.textContent = on ? "Stop recording" : "OK";
    end.hidden = !atComputer;
    toggle.textContent = on ? "Stop recording" : "Start recording";
  }

  function dismiss() {
    sessionStorage.setItem(SEEN, outcome);
    notice.hidden = true;
  }

  /** @param {boolean} wanted */
  async function turn(wanted) {
    const recording = await post("recording", { on: wanted });
    if (!recording) return;
    sessionStorage.removeItem(SEEN);
    show(recording);
    dialog.close();
  }

  async function ask() {
    // The page says elsewhere that the server is not answering.
    const reply = await fetch("/api/recording").catch(() => null);
    if (reply?.ok) await reply.json().then(show, () => {});
    setTimeout(ask, ASK_EVERY_MS);
  }

  where.style.overflowWrap = "anywhere";
  notice.className = "buttons quiet";
  notice.style.marginTop = "0.4rem";
  notice.append(headline, where, used, end);
  byId("problem").after(notice);
  const purpose = "A recording lets you replay a misread throw, or send it with a report.";
  dialog
    .querySelector(".error")
    ?.before(
      make("h3", {}, "Recording"),
      note(atComputer ? purpose : "It is switched on and off at the computer."),
      buttons(toggle),
    );
  ask();
}
