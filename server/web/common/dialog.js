// Dialogs. Each has a heading and a place for refusals, and follows the state while it is open.

import { troubles } from "./complaints.js";
import { button, div, make } from "./dom.js";
import { patch } from "./patch.js";
import { store } from "./store.js";
import { _ } from "./words.js";

/**
 * @template State
 * @typedef {(state: State) => [string, ...(Node | false)[]] | false} View gives a title and the
 *   content, or false to close it
 */

/**
 * @typedef {object} Dialog
 * @property {HTMLDialogElement} element its `cancel` event can hold back Close, as it does Escape
 * @property {View<any>} view
 * @property {() => void} refresh for a view that also reads variables of its own
 * @property {() => void} close
 */

/** @type {Map<string, Dialog>} */
const dialogs = new Map();

/** @param {string} id */
export const isOpen = (id) => Boolean(dialogs.get(id)?.element.open);

/** @param {string} id */
export const closeDialog = (id) => dialogs.get(id)?.close();

/** What they ask about would mean something else in another game, or after a restart. */
export function closeGameDialogs() {
  for (const { element, close } of dialogs.values()) if (element.matches(".in-game")) close();
}

/**
 * If it is open already, it takes the new view.
 * @template State
 * @param {string} id
 * @param {string} className
 * @param {View<State>} view
 */
export function openDialog(id, className, view) {
  const dialog = (isOpen(id) && dialogs.get(id)) || newDialog(id, className);
  dialogs.set(id, dialog);
  dialog.view = view;
  dialog.refresh();
  return dialog;
}

/** @type {(id: string, className: string) => Dialog} */
function newDialog(id, className) {
  const frame = div("stack");
  const attributes = { "aria-labelledby": `${id}-title` };
  const element = make("dialog", { id, className, attributes }, frame);
  const close = () => element.close();
  const leave = () => element.dispatchEvent(new Event("cancel", { cancelable: true })) && close();
  element.addEventListener("close", () => element.remove());
  let fresh = true;

  /** @param {unknown} state */
  function framed(state) {
    const content = (element.open || fresh) && dialog.view(state);
    if (!content) return null;
    const [title, ...children] = content;
    const said = troubles(element);
    return [
      div("title", make("h2", { id: `${id}-title` }, title), button(_("Close"), leave)),
      make("p", { className: "error", role: "alert" }, !!said && said),
      make("div", { id: `${id}-body`, className: "stack" }, ...children),
    ];
  }

  const refresh = store.follow(framed, (parts) => {
    if (parts) patch(frame, ...parts);
    else close();
    if (parts && fresh) document.body.appendChild(element).showModal();
    fresh = false;
  });
  /** @type {Dialog} */
  const dialog = { element, close, refresh, view: () => false };
  return dialog;
}
