// The live picture, with each die outlined.

import { zoneLayer } from "../camera/zones.js";
import { make } from "../common/dom.js";
import { _ } from "../common/words.js";
import { askForFace } from "../dice/correct.js";
import { store } from "../state.js";
import { drawOver, livePicture, liveShape, placedAt, showFrame } from "./frames.js";
import { labelSides } from "./shot.js";

/**
 * @import { CameraView, OutlineView } from "../schema.js"
 * @import { Display } from "../state.js"
 */

const DOING = {
  waiting: _("Waiting for a throw"),
  hand: _("Hand in the way"),
  reading: _("Reading the dice"),
  blind: _("Cannot see the table"),
};

/**
 * What the camera is doing goes under its picture, since a die may lie anywhere in that.
 * @param {CameraView} camera
 */
export const cameraView = ({ activity }) =>
  make(
    "div",
    { id: "view" },
    livePicture(),
    make("p", { id: "activity", className: `doing-${activity}` }, !!activity && DOING[activity]),
  );

export function setUpPicture() {
  drawOver(() => [zoneLayer(store.state)]);
  drawOver(() => outlines(store.state));
}

/**
 * @param {Blob} jpeg
 * @param {OutlineView[]} outlines
 */
export async function showPicture(jpeg, outlines) {
  await showFrame(jpeg);
  store.set({ outlines });
}

/**
 * What the referee holds a die to show counts for more than this frame's reading.
 * @param {Display} state
 */
function outlines({ game, outlines: seen }) {
  const dice = seen
    .map((die) => ({
      ...die,
      ...game?.seen[die.track ?? 0],
      printed: game?.board.printed.includes(die.track ?? 0),
      wrong: game?.board.marks[die.track ?? 0],
    }))
    .filter(({ face }) => face);
  const places = dice.map(({ box: [left, top, right, bottom] }) => ({
    centre_xy: [(left + right) / 2, (top + bottom) / 2],
    size: right - left,
  }));
  const sides = labelSides(places, liveShape());
  return dice.map((die, at) => outline(die, sides[at]));
}

/** @type {(die: OutlineView & {wrong?: string, printed?: boolean}, side: number[]) => Node} */
function outline({ track, face, label, sure, box, wrong, printed }, [dx, dy]) {
  const [className, sign] = wrong ? ["wrong", "✕"] : sure ? ["", ""] : ["unsure", "?"];
  return make(
    "button",
    {
      key: track,
      className: `outline ${className}`,
      style: { ...placedAt(box), "--dx": dx, "--dy": dy },
      disabled: track === null,
      title: wrong ?? "",
      ariaLabel: _("Correct the {face} in the picture", { face }),
      onclick: () => track !== null && askForFace({ track, face }, true),
    },
    make("b", { hidden: printed && sure }, `${track === null ? label : face}${sign}`),
  );
}
