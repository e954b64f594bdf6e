// Drawing part of the page again, without losing a tap or the keyboard's focus.

/** @type {Element | null} the button that a finger or the mouse is down on */
let pressed = null;
/** @type {Map<HTMLElement, (Node | false)[]>} */
const putOff = new Map();

function release() {
  pressed = null;
  for (const [parent, children] of putOff) redraw(parent, ...children);
}

addEventListener("pointerdown", ({ target, button }) => {
  pressed = button === 0 && target instanceof Element ? target.closest("button, a") : null;
});
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => {
    const lifted = pressed;
    setTimeout(() => pressed === lifted && release()); // after the click that follows
  });
}

/**
 * Replaces what is in `parent`, and leaves the keyboard's focus at the same place in it.
 * It waits for a tap under way there, since a button replaced mid-tap gets no click.
 * @param {HTMLElement} parent
 * @param {...(Node | false)} children
 */
export function redraw(parent, ...children) {
  if (parent.contains(pressed)) return void putOff.set(parent, children);
  putOff.delete(parent);
  const controls = () => [...parent.querySelectorAll("button, input, select, a")];
  const focused = controls().findIndex((control) => control.matches(":focus"));
  parent.replaceChildren(...children.filter((child) => child !== false));
  const heir = focused < 0 ? null : (controls()[focused] ?? controls().at(-1));
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
