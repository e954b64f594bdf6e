// The live picture, with each die outlined.

import { askForFace } from "./correct.js";
import { byId, make } from "./dom.js";

/** @import { Outline } from "./types.js" */

const canvas = byId("live", HTMLCanvasElement);

/**
 * Kept from frame to frame, so that an outline is still there when a tap on it ends.
 * @type {Map<string, HTMLButtonElement>}
 */
const marks = new Map();

/**
 * @param {Blob} jpeg
 * @param {Outline[]} outlines
 */
export async function showPicture(jpeg, outlines) {
  const bitmap = await createImageBitmap(jpeg);
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
    [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    byId("picture").style.setProperty("--shape", String(bitmap.width / bitmap.height));
  }
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);

  const wanted = new Map(outlines.map((outline) => [JSON.stringify(outline), outline]));
  for (const [key, mark] of marks) {
    if (!wanted.delete(key)) {
      mark.remove();
      marks.delete(key);
    }
  }
  for (const [key, outline] of wanted) marks.set(key, byId("outlines").appendChild(mark(outline)));
}

/** @param {Outline} outline */
function mark({ track, face, sure, box: [left, top, right, bottom] }) {
  const element = make(
    "button",
    {
      className: sure ? "outline" : "outline unsure",
      disabled: track === null,
      ariaLabel: `Correct the ${face} in the picture`,
      onclick: () => track !== null && askForFace(track, face),
    },
    make("b", {}, sure ? String(face) : `${face}?`),
  );
  element.style.inset = [top, 1 - right, 1 - bottom, left].map((at) => `${at * 100}%`).join(" ");
  return element;
}
