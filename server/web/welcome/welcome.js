// The first page, with its three ways in.

import { choose, chooseManual } from "../camera/camera-choice.js";
import { openCamera } from "../camera/setup.js";
import { button, byId, icon, make, PLAYS } from "../common/dom.js";
import { _ } from "../common/words.js";
import { dieFace } from "../dice/dice.js";
import { COLOURS, tinted } from "../players/colours.js";
import { mount, store } from "../state.js";

export function setUpWelcome() {
  // There is no language until the server has said whether there is a game.
  mount(byId("first-page"), ({ game, language }) => [!!language && !game && welcome()]);
}

function welcome() {
  const dice = [5, 2, 6, 3, 4].map((face, n) => tinted(dieFace(face), COLOURS[n]));
  return make(
    "section",
    { id: "welcome", attributes: { "aria-labelledby": "welcome-title" } },
    make("div", { id: "welcome-dice", className: "dice", ariaHidden: "true" }, ...dice),
    make("h2", { id: "welcome-title" }, _("Real dice, without the pencil")),
    make("p", {}, _("You throw. Dicekeeper keeps the score.")),
    make(
      "div",
      { className: "ways", ...PLAYS },
      way("camera", _("Use a camera"), _("A webcam or a phone reads every throw."), () =>
        openCamera(store.state.camera.browser ? undefined : "choose"),
      ),
      way("die", _("Score by hand"), _("Tap in the dice, and leave the sums to me."), chooseManual),
      way("play", _("Watch the demo"), _("See a game keep its own score."), () =>
        choose({ choice: "demo" }),
      ),
    ),
  );
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {string} more
 * @param {() => unknown} onclick
 */
const way = (picture, label, more, onclick) =>
  make("div", {}, icon(picture), button(label, onclick), make("span", {}, more));
