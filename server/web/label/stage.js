// A picture on which boxes are drawn, moved and resized, by mouse or finger.

import { make } from "../common/dom.js";
import { kept, whenDrawn } from "../common/patch.js";
import { drag } from "../common/taps.js";
import { placedAt } from "../picture/frames.js";
import { caption, choose, doubted, setBox } from "./check.js";
import { onkeydown } from "./keys.js";
import { store } from "./state.js";

const SLIP_PX = 5; // less than this is a tap
const SMALLEST = 0.006;
/** Which of a box's left, top, right and bottom each grip moves. */
const GRIPS = { nw: [1, 1, 0, 0], ne: [0, 1, 1, 0], sw: [1, 0, 0, 1], se: [0, 0, 1, 1] };
const HELP = "The picture. Tab steps through its dice, and Escape leaves";

/** @param {import("./state.js").Studio} state */
export function stage({ sheet, image, chosen, zoom, held }) {
  const labels = sheet?.labels ?? [];
  const outlines = labels.map((label, at) => {
    const className = `outline ${doubted(label) ? "unsure" : ""} ${at === chosen ? "chosen" : ""}`;
    const style = placedAt((held?.at === at && held.box) || label.box);
    const grips = Object.entries(at === chosen ? GRIPS : {}).map(([className, edges]) =>
      make("i", { className, onpointerdown: grab(at, edges) }),
    );
    const properties = { className, style, onpointerdown: grab(at, [1, 1, 1, 1]) };
    return make("span", properties, make("b", {}, caption(label)), ...grips);
  });
  const drawn = held?.at === labels.length && held.box;
  const shape = image?.naturalWidth ? image.naturalWidth / image.naturalHeight : 1;
  const style = { "--zoom": zoom, "--shape": shape };
  const surface = make(
    "div",
    { className: "surface", style, onpointerdown: grab(labels.length, GRIPS.se) },
    !!image && kept(image, () => image),
    ...outlines,
    !!drawn && make("span", { className: "outline", style: placedAt(drawn) }),
  );
  return make(
    "div",
    { className: "stage", role: "group", ariaLabel: HELP, tabIndex: 0, onkeydown },
    surface,
  );
}

/**
 * @param {number} at one past the last die, for a new box
 * @param {number[]} edges
 * @returns {(down: PointerEvent) => void}
 */
const grab = (at, edges) => (down) => {
  down.stopPropagation();
  if (!down.isPrimary) return store.set({ held: null }); // two fingers scroll
  const surface = /** @type {Element} */ (down.target).closest(".surface");
  if (down.button || store.state.opening || !surface) return;
  const { left, top, width, height } = surface.getBoundingClientRect();
  const point = [(down.clientX - left) / width, (down.clientY - top) / height];
  const label = store.state.sheet?.labels[at];

  /** @type {(dx: number, dy: number) => void} */
  function move(dx, dy) {
    const { held } = store.state;
    if (!held || (!held.box && Math.hypot(dx, dy) < SLIP_PX)) return;
    const box = moved(label?.box ?? [...point, ...point], edges, [dx / width, dy / height]);
    if (box) store.set({ held: { at, box } });
  }

  store.set({ held: { at, box: null } });
  drag(down, move, (lifted) => {
    const { held } = store.state;
    if (!held || !lifted) store.set({ held: null });
    else if (held.box) setBox(at, held.box);
    else choose(label ? at : -1);
  });
};

/** @type {(box: number[], edges: number[], by: number[]) => number[] | null} null if too small */
export function moved(box, edges, by) {
  const [a, b, c, d] = box.map((at, i) => Math.min(1, Math.max(0, at + edges[i] * by[i % 2])));
  if (Math.min(Math.abs(c - a), Math.abs(d - b)) < SMALLEST) return null;
  return [Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d)];
}

/** Gives the picture the keys. It scrolls only if the chosen die is out of sight, unless `always`. */
export const bringIntoView = (always = false) =>
  whenDrawn(() => {
    const element = document.querySelector(".stage");
    if (!(element instanceof HTMLElement)) return;
    element.focus({ preventScroll: true });
    const view = element.getBoundingClientRect();
    const die = element.querySelector(".chosen")?.getBoundingClientRect() ?? view;
    const left = die.x - view.x + (die.width - view.width) / 2;
    const top = die.y - view.y + (die.height - view.height) / 2;
    if (
      always ||
      2 * Math.abs(left) > element.clientWidth ||
      2 * Math.abs(top) > element.clientHeight
    )
      element.scrollBy({ left, top });
  });

/**
 * One die of a picture, enlarged.
 * @type {(src: string, box: number[]) => Node}
 */
export function closeUp(src, [left, top, right, bottom]) {
  const [width, height] = [1.3 * (right - left), 1.3 * (bottom - top)];
  const style = {
    width: `${100 / width}%`,
    height: `${100 / height}%`,
    translate: `${-50 * (left + right - width)}% ${-50 * (top + bottom - height)}%`,
  };
  return make(
    "span",
    { className: "close-up" },
    make("img", { loading: "lazy", src, alt: "", style }),
  );
}
