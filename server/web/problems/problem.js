// "Save this problem": one zip to send, with video only if it has been shown and agreed to.

import { request } from "../common/api.js";
import { complain } from "../common/complaints.js";
import { AT_COMPUTER } from "../common/device.js";
import { openDialog } from "../common/dialog.js";
import { button, buttons, checkbox, fieldOf, make, note, PLAYS } from "../common/dom.js";
import { kept } from "../common/patch.js";
import { _ } from "../common/words.js";

/** @import { Footage, ReplayFrame } from "../schema.js" */

const FRAME_MS = 50; // quicker than life, so that all of it is soon seen

/** @param {number} game */
export const problemButton = (game) =>
  AT_COMPUTER && button(_("Save this problem"), () => openProblem(game), PLAYS);

/** @param {number} game */
async function openProblem(game) {
  /** @type {Footage | null} taken at once, since the camera goes on */
  const footage = await request("POST", `games/${game}/footage`);
  if (!footage) return;
  const complaint = { note: "", footage: "" };
  let [saving, saved] = [false, ""];

  async function save() {
    if (saving) return;
    [saving, saved] = [true, ""];
    refresh();
    [saved, saving] = [await download(game, complaint), false];
    refresh();
  }

  const { refresh } = openDialog("save-problem", "medium", () => [
    _("Save this problem"),
    note(
      _(
        "The file has the players' names, the moves, your taps, and where the dice lay. Nothing is sent anywhere. If you can, put the score right first.",
      ),
    ),
    make(
      "label",
      { className: "stack" },
      _("What went wrong?"),
      make("input", { maxLength: 2000, oninput: (e) => (complaint.note = fieldOf(e).value) }),
    ),
    footage.frames.length > 0 && kept(footage.id, () => player(footage.frames)),
    footage.frames.length > 0 &&
      checkbox(_("Put this video in the file too"), {
        oninput: (e) => (complaint.footage = fieldOf(e).checked ? footage.id : ""),
      }),
    buttons(button(saving ? _("Saving…") : _("Save"), save, { className: "primary" })),
    make("p", { role: "status" }, saved && _("{saved} is in your downloads.", { saved })),
  ]);
}

/**
 * It plays once, or until its slider is moved.
 * @param {ReplayFrame[]} frames
 */
function player(frames) {
  const alt = _("The last two minutes of the play area");
  const style = { "max-height": "35vh", "object-fit": "contain" };
  const picture = make("img", { alt, src: frames[0].picture, style });
  const max = String(frames.length - 1);
  const slider = make("input", {
    type: "range",
    max,
    value: "0",
    ariaLabel: _("Time in the video"),
  });
  const turn = () => (picture.src = frames[slider.valueAsNumber].picture);
  const playing = setInterval(() => {
    slider.stepUp();
    turn();
    if (slider.value === max || !slider.closest("dialog[open]")) clearInterval(playing);
  }, FRAME_MS);
  slider.oninput = () => {
    clearInterval(playing);
    turn();
  };
  return make("div", { className: "stack" }, picture, slider);
}

/**
 * @param {number} game
 * @param {object} complaint
 * @returns {Promise<string>} the file's name, if there is one
 */
async function download(game, complaint) {
  const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify(complaint)];
  try {
    const reply = await fetch(`/api/games/${game}/problem`, { method: "POST", headers, body });
    complain(reply.ok ? "" : (await reply.json()).detail);
    if (!reply.ok) return "";
    const name = decodeURIComponent(reply.headers.get("Content-Disposition")?.split("''")[1] ?? "");
    make("a", { href: URL.createObjectURL(await reply.blob()), download: name }).click();
    return name;
  } catch {
    complain(_("Dicekeeper did not answer, so nothing was saved. Try again."));
    return "";
  }
}
