// Bringing the page into line with a view, without losing a tap, the focus or what is half typed.

import { madeWith, make } from "./dom.js";
import { store } from "./store.js";

/** @typedef {Node | false} Part */

const CONTROLS = "button, input, select, a";

/**
 * Changes what is in `parent` until it is like `children`. An element stays if one with the same
 * tag and key is wanted, and takes that one's attributes, handlers and children.
 * @param {HTMLElement} parent
 * @param {...Part} children
 */
export function patch(parent, ...children) {
  // A button must not change its meaning, or vanish, under a finger.
  const others = store.state.putOff.filter(([other]) => other !== parent);
  const held = parent.contains(store.state.pressed);
  store.set({ putOff: held ? [...others, [parent, children]] : others });
  if (held) return;
  const refocus = noteFocus(parent);
  reconcile(parent, children);
  refocus();
}

/**
 * A part that looks after itself, such as a picture. It is built once for each key, and never patched.
 * @param {unknown} key
 * @param {() => Node} build
 */
export function kept(key, build) {
  const place = make("template", {});
  madeWith.set(place, { key, build });
  return place;
}

/**
 * Keeps `parent` showing what the view makes of the state.
 * @template State
 * @param {HTMLElement} parent
 * @param {(state: State) => Part[]} view
 */
export function mount(parent, view) {
  store.follow(
    (state) => view(/** @type {State} */ (state)),
    (children) => patch(parent, ...children),
  )();
}

/** @param {() => unknown} work for the page as the state now has it, which a tap may be holding up */
export const whenDrawn = (work) => (store.state.putOff.length ? setTimeout(work) : work());

export function holdPatchesDuringTaps() {
  addEventListener("pointerdown", ({ target, button }) => {
    const pressed = button === 0 && target instanceof Element ? target.closest("button, a") : null;
    store.set({ pressed });
  });
  // At once, or a key that follows closely would press a button that is due to be replaced.
  addEventListener("click", ({ detail }) => detail > 0 && release());
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      const lifted = store.state.pressed;
      setTimeout(() => store.state.pressed === lifted && release()); // after the click that follows
    });
  }
}

function release() {
  store.set({ pressed: null });
  for (const [parent, children] of store.state.putOff) patch(parent, ...children);
}

/**
 * @param {Node} parent
 * @param {Part[]} wanted
 */
function reconcile(parent, wanted) {
  const spare = [...parent.childNodes];
  const nodes = wanted
    .filter((fresh) => fresh !== false)
    .map((fresh) => {
      const at = spare.findIndex(
        (old) => tagOf(old) === tagOf(fresh) && keyOf(old) === keyOf(fresh),
      );
      return at < 0 ? built(fresh) : updated(spare.splice(at, 1)[0], fresh);
    });
  for (const old of spare) if (old.parentNode === parent) old.remove();
  for (const [at, node] of nodes.entries())
    if (node !== parent.childNodes[at]) parent.insertBefore(node, parent.childNodes[at] ?? null);
}

/** @param {Node} node */
const tagOf = (node) => (madeWith.get(node)?.build ? "kept" : node.nodeName);

/** @param {Node} node */
const keyOf = (node) => madeWith.get(node)?.key ?? madeWith.get(node)?.id;

/**
 * @param {Node} fresh
 * @returns {Node}
 */
function built(fresh) {
  const made = madeWith.get(fresh);
  const node = made?.build instanceof Function ? made.build() : fresh;
  if (made) madeWith.set(node, made);
  if (node instanceof Element)
    for (const place of node.querySelectorAll("template")) place.replaceWith(built(place));
  return node;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function updated(old, fresh) {
  const [before, now] = [madeWith.get(old) ?? {}, madeWith.get(fresh) ?? {}];
  if (now.build) return old;
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames())
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  reconcile(old, [...fresh.childNodes]);
  for (const name of Object.keys({ ...before, ...now })) {
    if (name.startsWith("on")) Reflect.set(old, name, now[name] ?? null);
    else if (
      ["value", "checked"].includes(name) &&
      name in now &&
      Reflect.get(old, name) !== now[name]
    )
      Reflect.set(old, name, now[name]);
  }
  madeWith.set(old, now);
  return old;
}

/**
 * @param {HTMLElement} parent
 * @returns {() => void} gives the focus back, or to whatever has taken its place
 */
function noteFocus(parent) {
  const focused = parent.querySelector(":focus");
  if (!focused) return () => {};
  const area = focused.parentElement?.closest("[tabindex]");
  const within = area && parent.contains(area) ? area : parent;
  const controls = () => [...within.querySelectorAll(CONTROLS)];
  const at = controls().indexOf(focused);
  return () => {
    // Only a control has an heir: keys that were meant for a picture must not press a button.
    const heir = focused.isConnected ? focused : at >= 0 && (controls()[at] ?? controls().at(-1));
    if (heir instanceof HTMLElement && !heir.matches(":focus")) heir.focus({ preventScroll: true });
  };
}
