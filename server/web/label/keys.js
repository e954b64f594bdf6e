// The keys of the Check step.

import { fieldOf } from "../common/dom.js";
import { accept, back, change, choose, inTurn, setBox, skip, zoomBy } from "./check.js";
import { keys } from "./classes.js";
import { moved } from "./stage.js";
import { store } from "./state.js";

export const KEYS =
  "Digits set the class and go on · Enter accepts · Tab goes to the next die, Esc leaves · " +
  "drag, or N, for a new box · arrows move it, with Shift resize · Delete · Z undoes · + and − zoom";

const KEY_STEP = 0.004;
const NEXT_DIGIT_MS = 800;
/** Held down, any other would go on to dice and pictures that nobody has looked at. */
const REPEATING = /^(arrow|tab|page)/;

const count = () => store.state.sheet?.labels.length ?? 0;

/** @type {Record<string, (shift: boolean, stage: Element) => unknown>} */
const ACTIONS = {
  enter: () => accept(),
  tab: (shift) =>
    count() && choose((Math.max(store.state.chosen, 0) + count() + (shift ? -1 : 1)) % count()),
  escape: (_, stage) => stage.nextElementSibling?.querySelector("button")?.focus(),
  delete: () => change(null),
  backspace: () => change(null),
  pagedown: () => skip(1),
  pageup: () => skip(-1),
  arrowleft: (shift) => nudge(-1, 0, shift),
  arrowright: (shift) => nudge(1, 0, shift),
  arrowup: (shift) => nudge(0, -1, shift),
  arrowdown: (shift) => nudge(0, 1, shift),
  n: () => setBox(count(), [0.46, 0.45, 0.54, 0.55]),
  z: () => back(),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(0.5),
};

/** @param {KeyboardEvent} event */
export function onkeydown(event) {
  const { shiftKey, ctrlKey, metaKey, altKey, repeat } = event;
  const [key, { opening }] = [event.key.toLowerCase(), store.state];
  const acts = key in ACTIONS && (key !== "tab" || opening || count() > 0);
  if (!(acts || /^[\d ]$/.test(key)) || ((ctrlKey || metaKey || altKey) && key !== "z")) return;
  event.preventDefault();
  // A key that is held down must not pile up, and run on after it is let go.
  if (repeat && (opening || !REPEATING.test(key))) return;
  inTurn(() => {
    if (!acts) return key === " " ? finishDigits() : type(key);
    forgetDigits();
    ACTIONS[key](shiftKey, fieldOf(event));
  });
}

/** @type {(across: number, down: number, resize: boolean) => void} */
function nudge(across, down, resize) {
  const { sheet, chosen } = store.state;
  const [label, edges] = [sheet?.labels[chosen], resize ? [0, 0, 1, 1] : [1, 1, 1, 1]];
  const box = label && moved(label.box, edges, [across * KEY_STEP, down * KEY_STEP]);
  if (box) setBox(chosen, box);
}

let [digits, timer] = ["", 0];

export function forgetDigits() {
  clearTimeout(timer);
  digits = "";
}

function finishDigits() {
  const [whole, { chosen }] = [keys().includes(digits), store.state];
  forgetDigits();
  if (whole && chosen >= 0) choose(chosen + 1);
}

/** After a 1 that may begin a 12, it waits a moment before moving on. */
function type(/** @type {string} */ digit) {
  const begun = (/** @type {string} */ text) => keys().filter((key) => key.startsWith(text));
  if (!begun(digits + digit).length) finishDigits();
  clearTimeout(timer);
  digits += digit;
  if (keys().includes(digits)) change({ face: keys().indexOf(digits) + 1 });
  if (begun(digits).some((key) => key !== digits)) timer = setTimeout(finishDigits, NEXT_DIGIT_MS);
  else finishDigits();
}
