// A stored picture with dice outlined on it.

import { make } from "../common/dom.js";
import { kept } from "../common/patch.js";
import { _ } from "../common/words.js";
import { takeShape } from "./frames.js";

/** @import { SeenDie } from "../schema.js" */

const ROOM_IN_DICE = 3.5; // how much of the table a close view adds around its dice
const LABEL_AT = 0.8; // from a die's centre, in dice
const SIDES = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/**
 * @param {string} src
 * @param {SeenDie[]} dice
 */
export function outlined(src, dice) {
  const picture = make("img", { src, alt: _("The table at that moment"), draggable: false });
  const outlines = make("div", {}, ...dice.map(outline));
  const frame = make("div", { className: "shot" }, picture, outlines);
  picture.onload = () => {
    takeShape(frame, picture.naturalWidth, picture.naturalHeight);
    const sides = labelSides(dice, picture.naturalWidth / picture.naturalHeight);
    for (const [at, label] of outlines.querySelectorAll("b").entries())
      label.style.cssText = `--dx: ${sides[at][0]}; --dy: ${sides[at][1]}; --size: ${dice[at].size}`;
  };
  return { frame, picture, outlines };
}

/**
 * For each die, the side on which its label is furthest from every other die and label.
 * @param {{centre_xy: number[], size: number}[]} dice
 * @param {number} shape the picture's width over its height
 */
export function labelSides(dice, shape) {
  const taken = dice.map(({ centre_xy: [x, y] }) => [x, y / shape]);
  return dice.map(({ size }, at) => {
    const [x, y] = taken[at];
    const spot = (/** @type {number[]} */ [dx, dy]) => [
      x + dx * size * LABEL_AT,
      y + dy * size * LABEL_AT,
    ];
    const room = (/** @type {number[]} */ side) => {
      const [u, v] = spot(side);
      const gaps = taken
        .filter((_, other) => other !== at)
        .map(([a, b]) => Math.hypot(a - u, b - v));
      return Math.min(size, ...gaps, ...[u, 1 - u, v, 1 / shape - v].map((edge) => edge * 4));
    };
    const best = SIDES.reduce((best, side) => (room(side) > room(best) ? side : best));
    taken.push(spot(best));
    return best;
  });
}

/** @param {SeenDie} die */
function outline({ face, sure, centre_xy: [x, y], size }) {
  const label = make("b", {}, sure ? String(face) : `${face}?`);
  const style = { left: `${x * 100}%`, top: `${y * 100}%`, width: `${size * 100}%` };
  return make("span", { className: sure ? "outline" : "outline unsure", style }, label);
}

/**
 * The part of the picture in which those dice lie, enlarged. With no dice, all of it.
 * @param {string} src
 * @param {SeenDie[]} dice
 * @param {string} [key] it is loaded again only when this changes
 */
export const closeView = (src, dice, key = src) => kept(key, () => enlarged(src, dice));

/** @type {(src: string, dice: SeenDie[]) => Node} */
function enlarged(src, dice) {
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
