// Keys and taps that come during a save are held, and made again on the page that follows it.

import { complainToo } from "./complaints.js";
import { inTurn, leaveCourse, mustWait, sayUnused, slow } from "./saves.js";
import { store } from "./store.js";
import { labelOf, repeatsSpentTap } from "./taps.js";
import { _ } from "./words.js";

/** Those that are marked as `MOVES`. Any other names its own subject. */
const PLAYING = "[data-moves], [data-moves] button:not(form *)";
const FIELD = "input, select, textarea";

/** Before any other listener, which then hears each key and tap once, in its turn. */
export function setUpTypeAhead() {
  addEventListener("keydown", holdKey, true);
  addEventListener("click", holdClick, true);
  addEventListener("pointerdown", () => store.set({ pressedEarly: mustWait() }), true);
  // The keys that follow a dialog's last Enter are for the game, and not for its field.
  addEventListener("submit", ({ submitter }) => {
    if (store.state.inSave && submitter?.closest("dialog")) submitter.focus();
  });
}

/** @param {KeyboardEvent} event */
function holdKey(event) {
  const { key, ctrlKey, metaKey, altKey, target } = event;
  const plays = /^(.|Enter|Backspace)$/.test(key) && !(ctrlKey || metaKey || altKey);
  const inField = target instanceof Element && target.matches(FIELD);
  if (plays && !inField && mustWait()) hold(event, () => press(event));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const movedOn = focused.matches(FIELD); // since the key was pressed
  const target = movedOn ? (focused.closest("dialog") ?? document.body) : focused;
  const unhandled = target.dispatchEvent(new KeyboardEvent("keydown", event));
  if (unhandled && ["Enter", " "].includes(event.key) && target.matches("button, a, summary"))
    target.click();
  if (movedOn) focused.focus();
}

/** @param {MouseEvent} event */
function holdClick(event) {
  const button = event.target instanceof Element && event.target.closest("button");
  const begunEarly = store.state.pressedEarly && event.detail > 0;
  if (!button || !(mustWait() || begunEarly)) return;
  const playing = button.matches(PLAYING);
  // Someone who sees nothing happen taps again, and means the same move.
  const again = !store.state.waiting.length && repeatsSpentTap(button);
  if (again && store.state.inSave && (slow() || !playing)) return swallow(event);
  if (!playing) return;
  const [label, area] = [labelOf(button), button.closest("[id]")?.id];
  const alike = () =>
    [...document.querySelectorAll("button")].filter(
      (other) => labelOf(other) === label && other.closest("[id]")?.id === area,
    );
  const before = alike();
  hold(event, () => {
    const now = alike();
    const heir = now.length === before.length && now[before.indexOf(button)];
    if (heir && !heir.disabled && heir.offsetParent) return heir.click();
    if (repeatsSpentTap(button)) return;
    complainToo(_("“{label}” was not done: the game had moved on.", { label }));
    leaveCourse();
  });
}

/**
 * @param {UIEvent} event
 * @param {() => void} makeAgain
 */
function hold(event, makeAgain) {
  swallow(event);
  inTurn((onCourse) => {
    if (!onCourse) return sayUnused();
    store.set({ replayed: event });
    makeAgain();
    store.set({ replayed: null });
  }, true);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
