// A stored picture with dice outlined on it.

import { make } from "./dom.js";
import { takeShape } from "./frames.js";

/** @import { SeenDie } from "./schema.js" */

const ROOM_IN_DICE = 3.5; // how much of the table a close view adds around its dice

/**
 * @param {string} src
 * @param {SeenDie[]} dice
 */
export function outlined(src, dice) {
  const picture = make("img", { src, alt: "The table at that moment" });
  const outlines = make("div", {}, ...dice.map(outline));
  const frame = make("div", { className: "shot" }, picture, outlines);
  picture.onload = () => takeShape(frame, picture.naturalWidth, picture.naturalHeight);
  return { frame, picture, outlines };
}

/** @param {SeenDie} die */
function outline({ face, sure, centre_xy: [x, y], size }) {
  const label = make("b", {}, sure ? String(face) : `${face}?`);
  const element = make("span", { className: sure ? "outline" : "outline unsure" }, label);
  Object.assign(element.style, {
    left: `${x * 100}%`,
    top: `${y * 100}%`,
    width: `${size * 100}%`,
  });
  return element;
}

/**
 * The part of the picture in which those dice lie, enlarged. With no dice, all of it.
 * @param {string} src
 * @param {SeenDie[]} dice
 */
export function closeView(src, dice) {
  const { frame, picture } = outlined(src, dice);
  const view = make("div", { className: "close-view" }, frame);
  picture.onload = () => takeShape(view, picture.naturalWidth, picture.naturalHeight);
  if (!dice.length) return view;
  const margin = ROOM_IN_DICE * Math.max(...dice.map(({ size }) => size));
  const spans = [0, 1].map((axis) => {
    const places = dice.map(({ centre_xy }) => centre_xy[axis]);
    return [Math.min(...places), Math.max(...places)];
  });
  const shown = Math.min(1, margin + Math.max(...spans.map(([from, to]) => to - from)));
  const corner = spans.map(([from, to]) =>
    Math.max(0, Math.min((from + to - shown) / 2, 1 - shown)),
  );
  frame.style.width = `${100 / shown}%`;
  frame.style.translate = corner.map((share) => `${-100 * share}%`).join(" ");
  return view;
}
