// Saving edits in order, saying so for as long as one is not saved, and taking them back.

import { ask } from "../common/api.js";
import { button, make } from "../common/dom.js";
import { counted, path } from "./dataset.js";
import { store } from "./state.js";

/** @import { Step, Studio } from "./state.js" */

const RETRY_MS = 1000;

/** @param {Studio} state */
export function unsavedNotice({ unsaved, delay, refusal }) {
  const waiting = `Not saved yet: ${counted(unsaved, "edit")}. ${delay} Trying again; keep this page open.`;
  const dismiss = button("OK", () => store.set({ refusal: "" }));
  return make(
    "div",
    { id: "unsaved", role: "alert" },
    !!delay && make("p", { className: "waiting" }, waiting),
    !!refusal && make("p", {}, `An edit was not saved: ${refusal}. `, dismiss),
  );
}

/**
 * @param {Step} step
 * @returns {Promise<boolean>} whether it was saved
 */
export async function save(step) {
  store.set({ undoable: [...store.state.undoable, step] });
  const saved = await queued(step);
  if (!saved) store.set({ undoable: store.state.undoable.filter((other) => other !== step) });
  return saved;
}

/** Starts to take back the latest step, and gives the step that does so. */
export function undo() {
  const last = store.state.undoable.at(-1);
  if (!last) return null;
  store.set({ undoable: store.state.undoable.slice(0, -1) });
  const edits = last.edits.map((edit) => ({ ...edit, before: edit.after, after: edit.before }));
  const step = { ...last, edits: edits.toReversed() };
  queued(step);
  return step;
}

/** Those of a picture that is gone cannot be taken back. */
export function forgetEdits(/** @type {number} */ picture) {
  const left = store.state.undoable.map((step) => ({
    ...step,
    edits: step.edits.filter((edit) => edit.picture !== picture),
  }));
  store.set({ undoable: left.filter(({ edits }) => edits.length) });
}

/** @param {Step} step */
function queued({ edits }) {
  const address = path("edits");
  const saved = store.state.saving.then(async () => {
    const refusal = await send(address, edits);
    store.set({ unsaved: store.state.unsaved - 1, delay: "", ...(refusal && { refusal }) });
    return !refusal;
  });
  store.set({ saving: saved, unsaved: store.state.unsaved + 1 });
  return saved;
}

/**
 * Goes on until the server takes it or refuses it. Sending an edit twice does no harm.
 * @param {string} address
 * @param {Step["edits"]} edits
 * @returns {Promise<string>} why it was refused, if it was
 */
async function send(address, edits) {
  const key = crypto.randomUUID();
  for (;;) {
    const reply = await ask("POST", address, edits, key);
    if (reply?.ok) return "";
    const detail = reply?.answer.detail;
    if (reply && reply.status < 429) return detail;
    store.set({ delay: reply ? `The reason: ${detail}` : "Dicekeeper is not answering." });
    await new Promise((again) => setTimeout(again, RETRY_MS));
  }
}
