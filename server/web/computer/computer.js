// What only the computer's own page offers: an icon to start with next time, and quitting.

import { ask, post } from "../common/api.js";
import { AT_COMPUTER } from "../common/device.js";
import { closeDialog, openDialog } from "../common/dialog.js";
import { button, buttons, make, note, PLAYS } from "../common/dom.js";
import { afterSave } from "../common/saves.js";
import { _ } from "../common/words.js";
import { settleTyped, store } from "../state.js";

/** @import { Display } from "../state.js" */

export async function askIfIconDue() {
  if (AT_COMPUTER) store.set({ iconDue: Boolean((await ask("GET", "icon"))?.answer.due) });
}

export const computerMenu = () =>
  AT_COMPUTER
    ? [
        button(_("Add a desktop icon"), () => answer(true), PLAYS),
        button(_("Quit"), askToQuit, PLAYS),
      ]
    : [];

/**
 * Never during a game, which needs the room.
 * @param {Display} state
 */
export const iconOffer = ({ iconDue, game }) =>
  iconDue &&
  (game?.finished ?? true) &&
  make(
    "section",
    { className: "buttons quiet", ariaLabel: _("Desktop icon"), ...PLAYS },
    note(_("Next time, start Dicekeeper from an icon?")),
    button(_("Add an icon"), () => answer(true)),
    button(_("No, thanks"), () => answer(false)),
  );

/** @param {boolean} add */
async function answer(add) {
  const reply = await post("icon", { add });
  if (!reply) return;
  store.set({ iconDue: false });
  if (!add) return;
  openDialog("icon-added", "", () => [
    _("The icon is ready"),
    make("p", {}, reply.where),
    note(_("If you move Dicekeeper's folder, start it from there and add the icon again.")),
  ]);
}

function askToQuit() {
  openDialog("quit", "", () => [
    _("Quit Dicekeeper?"),
    make(
      "p",
      {},
      _("Your game is saved, and will be here next time. Every screen and camera stops."),
    ),
    buttons(
      button(_("Quit Dicekeeper"), quit, { className: "primary" }),
      button(_("Keep playing"), () => closeDialog("quit")),
    ),
  ]);
}

async function quit() {
  if ((await settleTyped()) && (await afterSave(() => post("quit")))) location.replace(farewell());
}

/** A page of its own, so that this one lets go of its camera and stops asking for the server. */
function farewell() {
  const page = document.implementation.createHTMLDocument(_("Dicekeeper has stopped"));
  page.documentElement.lang = document.documentElement.lang;
  page.documentElement.style.cssText =
    "color-scheme: light dark; font: 1.3rem system-ui; text-align: center; margin-top: 30vh";
  page.body.append(make("h1", {}, page.title), make("p", {}, _("You can close this tab.")));
  const html = `<!doctype html>${page.documentElement.outerHTML}`;
  return URL.createObjectURL(new Blob([html], { type: "text/html;charset=utf-8" }));
}
