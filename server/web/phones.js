// The code that lets phones join.

import { get } from "./api.js";
import { titledDialog } from "./dialog.js";
import { make, note } from "./dom.js";

/** @import { Invitation } from "./schema.js" */

export async function openPhones() {
  /** @type {Invitation[] | null} */
  const invitations = await get("phones");
  if (!invitations) return;
  const dialog = titledDialog("phones");
  const [first, ...others] = invitations;
  if (!first) {
    return dialog.show(
      "Phones",
      make("p", {}, "Only this computer can connect now. To let phones on your Wi-Fi join, start:"),
      make("code", {}, "dicekeeper --lan"),
    );
  }
  /** @param {Invitation} invitation */
  const code = ({ url, qr }) => [
    make("img", { className: "qr", src: qr, alt: "The code to scan" }),
    make("code", {}, url),
  ];
  dialog.show(
    "Phones",
    make("p", {}, "Scan this on the same Wi-Fi. Whoever has it can see the camera and play."),
    ...code(first),
    note(
      "The phone will warn that the connection is not private, because this computer made its " +
        "own certificate. Choose Advanced or Show Details, then go on to the site. To make the " +
        "phone the camera, press Camera on it.",
    ),
    others.length > 0 &&
      make("details", {}, make("summary", {}, "Other networks"), ...others.flatMap(code)),
  );
}
