// The camera's live picture, and fitting boxes to a picture.

import { make } from "../common/dom.js";
import { kept, mount } from "../common/patch.js";
import { _ } from "../common/words.js";

const canvas = make("canvas", { id: "live", role: "img", ariaLabel: _("The camera's picture") });
const frame = make("div", { id: "picture" }, canvas);

/** There is one, so only one view at a time may show it. */
export const livePicture = () => kept(frame, () => frame);

export const liveShape = () => canvas.width / canvas.height;

export const stillPicture = () => canvas.toDataURL("image/jpeg");

/** @param {() => (Node | false)[]} view of what lies over the live picture */
export const drawOver = (view) => mount(frame.appendChild(make("div", {})), view);

/** @param {Blob} jpeg */
export async function showFrame(jpeg) {
  const bitmap = await createImageBitmap(jpeg);
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
    [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    // On the page, since whatever holds the picture may take its shape too.
    document.body.style.setProperty("--live-shape", `${bitmap.width / bitmap.height}`);
  }
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
}

/** @param {number[]} box left, top, right and bottom, in shares of an element's parent */
export const placedAt = ([left, top, right, bottom]) => ({
  inset: [top, 1 - right, 1 - bottom, left].map((at) => `${at * 100}%`).join(" "),
});

/**
 * Lets the styles fit a picture's frame to the window's height.
 * @param {HTMLElement} frame
 * @param {number} width
 * @param {number} height
 */
export function takeShape(frame, width, height) {
  frame.style.setProperty("--shape", String(width / height));
}
