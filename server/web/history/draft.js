// What unsaved changes would do: the scores, and the later moves that need mending.

import { PLAYER } from "../api.js";
import { button, buttons, make } from "../dom.js";

/** @import { Change, Timeline } from "./types.js" */

const MISFITS_SHOWN = 4;

/**
 * @param {Timeline} timeline
 * @param {{add: (...changes: Change[]) => void, save: () => void, discard: () => void}} draft
 */
export function draftPanel(timeline, { add, save, discard }) {
  const misfits = timeline.moments.filter(({ misfit }) => misfit);
  const effects = Object.entries(timeline.stored_totals).map(([name, before]) => {
    const after = timeline.totals[name];
    return `${name}: ${before === after ? `stays at ${before}` : `${before} → ${after}`}`;
  });
  const author = make("input", { value: localStorage.getItem(PLAYER) ?? "", maxLength: 60 });
  author.oninput = () => localStorage.setItem(PLAYER, author.value);
  const mendAll = () => add(...misfits.map(({ mends }) => mends[0].change));
  const more = misfits.length - MISFITS_SHOWN;
  return make(
    "section",
    { className: "draft stack", ariaLabel: "Unsaved changes", ariaLive: "polite" },
    make("h3", {}, misfits.length ? "Not saved. With the first mend of each:" : "Not saved yet"),
    make("p", { className: "effect" }, effects.join(" · ")),
    ...misfits
      .slice(0, MISFITS_SHOWN)
      .map(({ text, misfit, mends }) =>
        make(
          "div",
          { className: "stack" },
          make("p", {}, `✕ “${text}” no longer fits: ${misfit}.`),
          buttons(...mends.map(({ label, change }) => button(label, () => add(change)))),
        ),
      ),
    more > 0 && make("p", {}, `${more} more are marked ✕ in the list.`),
    buttons(
      misfits.length > 1 && button(`Take the first mend of all ${misfits.length}`, mendAll),
      !misfits.length && make("label", { className: "check" }, "Changed by", author),
      !misfits.length && button("Save changes", save, { className: "primary" }),
      button("Discard", discard),
    ),
  );
}
