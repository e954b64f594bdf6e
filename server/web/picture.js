// The live picture, with each die outlined.

import { askForFace } from "./correct.js";
import { byId, make, placeAt, showFrame } from "./dom.js";

/** @import { Game, Outline } from "./types.js" */

const canvas = byId("live", HTMLCanvasElement);

/**
 * Kept from frame to frame, so that an outline is still there when a tap on it ends.
 * @type {Map<string, HTMLButtonElement>}
 */
const drawn = new Map();
/** @type {Outline[]} */
let seen = [];
/** @type {Game | null} */
let game = null;

/**
 * @param {Blob} jpeg
 * @param {Outline[]} outlines
 */
export async function showPicture(jpeg, outlines) {
  await showFrame(canvas, jpeg);
  seen = outlines;
  showOutlines(game);
}

/**
 * What the referee holds a die to show counts for more than this frame's reading.
 * @param {Game | null} latest
 */
export function showOutlines(latest) {
  game = latest;
  const outlines = seen
    .map((die) => ({
      ...die,
      ...game?.seen[die.track ?? 0],
      printed: game?.board.printed.includes(die.track ?? 0),
      wrong: game?.board.marks[die.track ?? 0],
    }))
    .filter(({ face }) => face);
  const wanted = new Map(outlines.map((outline) => [JSON.stringify(outline), outline]));
  for (const [key, element] of drawn) {
    if (!wanted.delete(key)) {
      element.remove();
      drawn.delete(key);
    }
  }
  for (const [key, outline] of wanted) drawn.set(key, byId("outlines").appendChild(draw(outline)));
}

/** @param {Outline & {wrong?: string, printed?: boolean}} outline */
function draw({ track, face, sure, box, wrong, printed }) {
  const [className, sign] = wrong ? ["wrong", "✕"] : sure ? ["", ""] : ["unsure", "?"];
  const element = make(
    "button",
    {
      className: `outline ${className}`,
      disabled: track === null,
      title: wrong ?? "",
      ariaLabel: `Correct the ${face} in the picture`,
      onclick: () => track !== null && askForFace({ track, face }, true),
    },
    make("b", { hidden: printed && sure }, `${face}${sign}`),
  );
  placeAt(element, box);
  return element;
}
