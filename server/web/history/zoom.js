// A picture that opens close on its dice, and can be zoomed and dragged.

import { button, make } from "../common/dom.js";
import { drag } from "../common/taps.js";
import { _ } from "../common/words.js";
import { takeShape } from "../picture/frames.js";

/** @import { SeenDie } from "../schema.js" */

const ROOM_IN_DICE = 3;
const STEP = 1.4;
const MOST_ZOOM = 12;

/**
 * @param {HTMLElement} frame
 * @param {HTMLImageElement} picture within it
 * @param {SeenDie[]} dice
 */
export function zoomable(frame, picture, dice) {
  const view = make("div", { className: "zoomable" }, frame);
  const shape = () => picture.naturalWidth / picture.naturalHeight;
  const whole = () => Math.min(1, (shape() * view.clientHeight) / view.clientWidth);
  /** The picture's width in the view's, and the point of it that is in the middle. */
  let [zoom, middle] = [1, [0.5, 0.5]];

  /** @param {number} wanted */
  function show(wanted, around = middle) {
    zoom = Math.min(MOST_ZOOM, Math.max(whole(), wanted));
    const seen = [1 / zoom, (shape() * view.clientHeight) / view.clientWidth / zoom];
    middle = seen.map((share, axis) =>
      share >= 1 ? 0.5 : Math.min(1 - share / 2, Math.max(share / 2, around[axis])),
    );
    frame.style.width = `${100 * zoom}%`;
    frame.style.translate = seen
      .map((share, axis) => `${100 * (share / 2 - middle[axis])}%`)
      .join(" ");
  }

  /** @param {SeenDie[]} dice */
  function showDice(dice) {
    if (!dice.length) return show(0);
    const room = ROOM_IN_DICE * Math.max(...dice.map(({ size }) => size));
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const places = dice.map(({ centre_xy }) => centre_xy[axis]);
      return [Math.min(...places), Math.max(...places)];
    });
    const tall = (((bottom - top) / shape() + room) * view.clientWidth) / view.clientHeight;
    show(1 / Math.max(right - left + room, tall), [(left + right) / 2, (top + bottom) / 2]);
  }

  function start() {
    takeShape(view, picture.naturalWidth, picture.naturalHeight);
    showDice(dice);
    new ResizeObserver(() => view.clientWidth && show(zoom)).observe(view);
  }

  picture.addEventListener("load", start, { once: true });
  view.onwheel = (event) => {
    event.preventDefault();
    show(zoom * STEP ** (-event.deltaY / 200));
  };
  view.onpointerdown = (down) => {
    const from = middle;
    drag(down, (dx, dy) =>
      show(zoom, [from[0] - dx / frame.clientWidth, from[1] - dy / frame.clientHeight]),
    );
  };
  const tools = [
    button("+", () => show(zoom * STEP), { ariaLabel: _("Zoom in") }),
    button("−", () => show(zoom / STEP), { ariaLabel: _("Zoom out") }),
    button(_("The dice"), () => showDice(dice)),
    button(_("Whole picture"), () => show(0)),
  ];
  return { view, tools, showDice };
}
