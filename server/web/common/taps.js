// One tap does one thing, even if its second half lands on a button that the first put there.

import { store } from "./store.js";

const DOUBLE_TAP_MS = 450;
const COVER_PX = 24; // from the middle of `.tap-cover` to its edge

const sinceLast = (now = performance.now()) =>
  now - (store.state.tap?.event.timeStamp ?? -Infinity);

/** @param {Element | null} button */
export const labelOf = (button) => button?.ariaLabel ?? button?.textContent ?? "";

/** @param {Element | null} button */
export const repeatsSpentTap = (button) =>
  !!store.state.tap?.spent && store.state.tap.label === labelOf(button);

/** Covers the place just tapped for a moment. The rest of the page goes on taking taps. */
export function spendTap() {
  const { tap, replayed } = store.state;
  if (!tap || (sinceLast() > DOUBLE_TAP_MS && !replayed)) return;
  store.set({ tap: { ...tap, spent: true } });
  if (!byPointer(tap.event) || sinceLast() > DOUBLE_TAP_MS) return;
  const { clientX, clientY } = tap.event;
  // An open dialog lies above all that is outside it, and may close meanwhile.
  for (const layer of [document.body, ...document.querySelectorAll("dialog[open]")]) {
    const cover = layer.appendChild(document.createElement("div"));
    cover.className = "tap-cover";
    cover.style.translate = `${clientX}px ${clientY}px`;
    cover.onmousedown = (event) => event.preventDefault(); // so that the focus stays
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS - sinceLast());
  }
}

/**
 * @param {UIEvent} event
 * @returns {event is MouseEvent}
 */
const byPointer = (event) => event instanceof MouseEvent && event.detail > 0;

/**
 * One that no cover has stopped, because it waited for a save or was made without a pointer.
 * @param {UIEvent} event
 * @param {Element | null} button
 */
function isSecondHalf(event, button) {
  const { tap } = store.state;
  if (!tap?.spent || sinceLast(event.timeStamp) >= DOUBLE_TAP_MS) return false;
  const first = tap.event;
  if (!byPointer(event) || !byPointer(first)) return repeatsSpentTap(button);
  return Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < COVER_PX;
}

/** @param {MouseEvent} click */
function noteClick(click) {
  if (!(click.target instanceof Element) || click.target.matches(".tap-cover")) return;
  const [event, button] = [store.state.replayed ?? click, click.target.closest("button")];
  if (button && isSecondHalf(event, button)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else store.set({ tap: { event, label: labelOf(button), spent: false } });
}

/** @param {KeyboardEvent} event */
function dropSecondPress(event) {
  const { tap, replayed } = store.state;
  if (!["Enter", " "].includes(event.key)) store.set({ tap: null });
  else if (tap?.spent && (event.repeat || sinceLast((replayed ?? event).timeStamp) < DOUBLE_TAP_MS))
    event.preventDefault();
}

/**
 * Follows a finger or the mouse until it lifts, or the browser takes it over.
 * @param {PointerEvent} down
 * @param {(dx: number, dy: number) => unknown} move told how far it is from where it went down
 * @param {(lifted: boolean) => unknown} [end]
 */
export function drag(down, move, end) {
  if (down.button) return;
  const over = new AbortController();
  /** @param {PointerEvent} event */
  function follow({ type, pointerId, clientX, clientY }) {
    if (pointerId !== down.pointerId) return;
    if (type === "pointermove") return move(clientX - down.clientX, clientY - down.clientY);
    over.abort();
    end?.(type === "pointerup");
  }
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, follow, { signal: over.signal });
}

export function guardTaps() {
  addEventListener("click", noteClick, true);
  addEventListener("keydown", dropSecondPress, true);
  const dialogs = new MutationObserver(spendTap);
  dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
}
