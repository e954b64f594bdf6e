// The codes that let phones join: as another screen, or straight away as the camera.

import { mounts } from "../camera/mounts.js";
import { openCamera } from "../camera/setup.js";
import { get, post } from "../common/api.js";
import { AT_COMPUTER } from "../common/device.js";
import { button, buttons, div, make, note } from "../common/dom.js";
import { _ } from "../common/words.js";
import { openDialog, store } from "../state.js";
import { warning } from "./warning.js";

/** @import { Display } from "../state.js" */

const WHO = _(
  "Whoever has this code can see the camera and play, until phones are shut out. Deleting needs the computer.",
);

export async function openPhones() {
  const invitations = await get("phones");
  if (!invitations) return;
  store.set({ invitations });
  openDialog("phones", "medium", (state) => [_("Phones"), ...phones(state)]);
}

/** @param {boolean} on */
export async function letIn(on) {
  const invitations = await post("phones", { on });
  if (invitations) store.set({ invitations });
}

/** @param {Display} state */
function phones({ invitations }) {
  if (!invitations.length)
    return [
      make(
        "p",
        {},
        _(
          "Only this computer can connect now. A phone on your Wi-Fi can be the camera, a keypad or another scoreboard.",
        ),
      ),
      buttons(button(_("Let phones in"), () => letIn(true), { className: "primary" })),
    ];
  return [
    div("steps", ...joining(invitations)),
    AT_COMPUTER && buttons(button(_("Shut phones out"), () => letIn(false))),
  ];
}

/** @param {Display} state */
export function phoneAsCamera({ invitations }) {
  const codes = invitations.map(({ camera_url, camera_qr }) => ({
    url: camera_url,
    qr: camera_qr,
  }));
  const last = step(_("3. Press Allow, and prop it up"), mounts());
  return [
    codes.length > 0 && div("steps", ...joining(codes), last),
    buttons(button(_("Back"), () => openCamera("choose"))),
  ];
}

/** @param {{url: string, qr: string}[]} codes one for each network, the likeliest first */
function joining(codes) {
  const [first, ...others] = codes.map(({ url, qr }) =>
    div(
      "stack",
      make("img", { className: "qr", src: qr, alt: _("The code to scan") }),
      make("code", {}, url),
    ),
  );
  const help = make(
    "details",
    {},
    make("summary", {}, _("The page does not load")),
    note(
      _(
        "The phone must be on the same Wi-Fi as this computer, and not a guest network. If the computer's firewall asks about Python, allow it.",
      ),
    ),
    others.length > 0 && make("p", {}, _("This computer is on other networks too:")),
    ...others,
  );
  return [
    step(_("1. Expect this warning"), ...warning(new URL(codes[0].url).hostname)),
    step(_("2. Scan this with the phone"), first, note(WHO), help),
  ];
}

/**
 * @param {string} title
 * @param {...Node} content
 */
const step = (title, ...content) => div("stack", make("h3", {}, title), ...content);
