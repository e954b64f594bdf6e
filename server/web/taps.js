// One tap does one thing, even if its second half lands on a button that the first put there.

import { store } from "./store.js";

const DOUBLE_TAP_MS = 450;

const sinceLast = () => performance.now() - (store.state.tap?.click.timeStamp ?? -Infinity);

/** Covers the place just tapped for a moment. The rest of the page goes on taking taps. */
export function spendTap() {
  const { tap } = store.state;
  if (!tap || sinceLast() > DOUBLE_TAP_MS) return;
  store.set({ tap: { ...tap, spent: true } });
  const { detail, clientX, clientY } = tap.click;
  if (!detail) return; // a key made it
  // An open dialog lies above all that is outside it, and may close meanwhile.
  for (const layer of [document.body, ...document.querySelectorAll("dialog[open]")]) {
    const cover = layer.appendChild(document.createElement("div"));
    cover.className = "tap-cover";
    cover.style.translate = `${clientX}px ${clientY}px`;
    cover.onmousedown = (event) => event.preventDefault(); // so that the focus stays
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS - sinceLast());
  }
}

/** @param {MouseEvent} click */
function noteClick(click) {
  if (click.target instanceof Element && click.target.matches(".tap-cover")) return;
  store.set({ tap: { click, spent: false } });
}

/** @param {KeyboardEvent} event */
function dropSecondPress(event) {
  if (!["Enter", " "].includes(event.key)) store.set({ tap: null });
  else if (store.state.tap?.spent && (event.repeat || sinceLast() < DOUBLE_TAP_MS))
    event.preventDefault();
}

export function guardTaps() {
  addEventListener("click", noteClick, true);
  addEventListener("keydown", dropSecondPress, true);
  const dialogs = new MutationObserver(spendTap);
  dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
}
