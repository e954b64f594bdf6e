// Asking before something is lost. The browser's own `confirm` would stop this page's camera.

import { topDialog } from "./complaints.js";
import { openDialog } from "./dialog.js";
import { button, buttons, make } from "./dom.js";
import { _ } from "./words.js";

/**
 * @param {string} question
 * @param {string} yes the label of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  /** @type {import("./dialog.js").Dialog} */
  const dialog = openDialog("confirm", "in-game", () => [
    _("Are you sure?"),
    make("p", {}, question),
    buttons(
      button(yes, () => dialog.element.close("yes"), { className: "danger" }),
      button(_("Cancel"), () => dialog.close(), { autofocus: true }),
    ),
  ]);
  const { element } = dialog;
  return new Promise((resolve) =>
    element.addEventListener("close", () => resolve(element.returnValue === "yes")),
  );
}

/**
 * Makes Close and Escape ask first, unless they do already.
 * @param {HTMLDialogElement} dialog
 * @param {() => unknown} unsaved
 */
export function guardChanges(dialog, unsaved) {
  /** @param {Event} event */
  async function ask(event) {
    if (!unsaved()) return;
    event.preventDefault();
    if (await confirmed(_("Close without saving your changes?"), _("Discard them"))) dialog.close();
  }
  if (dialog.oncancel) return;
  dialog.oncancel = ask;
  // A browser lets `cancel` be held back only once between taps, so Escape is caught as a key.
  /** @param {KeyboardEvent} event */
  const onEscape = (event) => event.key === "Escape" && topDialog() === dialog && ask(event);
  addEventListener("keydown", onEscape);
  dialog.addEventListener("close", () => removeEventListener("keydown", onEscape));
}
