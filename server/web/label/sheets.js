// The pictures' labels as Check has left them, so that it need not wait for a save to go on.

import { get } from "../common/api.js";
import { path } from "./dataset.js";
import { store } from "./state.js";

/** @import { Sheet } from "../schema.js" */

/** @type {Map<number, Sheet>} */
export const known = new Map();
/** @type {Promise<unknown>} settles after the edits that those do not show */
let unknown = Promise.resolve();

/** @param {...number} ids */
export function forgetSheets(...ids) {
  for (const id of ids) known.delete(id);
  unknown = store.state.saving;
}

/** @type {(id: number) => Promise<Sheet | null>} */
export async function openSheet(id) {
  const address = path(`pictures/${id}`);
  await unknown;
  return (store.state.unsaved && known.get(id)) || get(address);
}

/**
 * Shows a step that has been sent to be saved. Only those made in Check hold all the labels.
 * @param {import("./state.js").Step} step
 */
export function apply({ edits, chosen }) {
  const [{ picture, after }] = edits;
  const old = known.get(picture);
  if (!old || chosen === undefined) return forgetSheets(...edits.map((edit) => edit.picture));
  const sheet = { ...old, labels: after.labels, source: after.source ?? old.source };
  known.set(picture, sheet);
  if (store.state.sheet?.id === picture) store.set({ sheet });
}
