// Aiming the camera: its picture, and what a trial throw shows.

import { post } from "../common/api.js";
import { button, buttons, div, make, note } from "../common/dom.js";
import { _ } from "../common/words.js";
import { openNewGame } from "../new-game/new-game.js";
import { cameraView } from "../picture/picture.js";
import { store } from "../state.js";
import { chooseManual, messageOf } from "./camera-choice.js";
import { mounts } from "./mounts.js";
import { closeCamera, openCamera } from "./setup.js";
import { zoneTools } from "./zones.js";

/**
 * @import { Check } from "../schema.js"
 * @import { Display } from "../state.js"
 */

/** @param {Display} state */
export function trial(state) {
  const { camera, checks, game } = state;
  const shows = camera.state === "on" || camera.state === "ended";
  const playing = !!game && !game.finished;
  const turn =
    !["demo", "file"].includes(camera.choice) &&
    button(_("Turn the picture"), () =>
      post("camera/turn", { degrees: (camera.turned + 90) % 360 }),
    );
  const stop = camera.choice === "demo" && button(_("Stop the demo"), chooseManual);
  const start = () => {
    closeCamera();
    openNewGame(game);
  };
  const picture = div(
    "stack",
    make(
      "div",
      { id: "viewfinder" },
      shows ? cameraView(camera) : make("p", {}, messageOf(camera)),
    ),
    ...(shows ? zoneTools(state, turn || stop) : []),
  );
  const verdicts = div(
    "stack",
    make("h3", {}, _("Point it down at the table, and throw a few dice")),
    playing &&
      !game.paused &&
      note(_("They count in the game, unless you pause it under Players.")),
    make("ul", { id: "checks" }, ...checks.map(line)),
    note(_("If a die gets no outline, move the camera closer, or put down a plain cloth.")),
    !!store.state.stream && note(_("Keep this page open and in front: it is the camera.")),
    buttons(
      !playing && button(_("Start a game"), start, { className: "primary" }),
      button(_("Change camera"), () => openCamera("choose")),
    ),
    mounts(),
  );
  return [div("columns", picture, verdicts)];
}

/** @param {Check} check */
function line({ name, passed, advice }) {
  if (passed === null) return make("li", {}, `… ${name}`);
  return passed
    ? make("li", { className: "passed" }, `✓ ${name}`)
    : make("li", { className: "failed" }, `✕ ${advice}`);
}
