// The progress and outcome of long work.

import { button, make } from "../dom.js";

/** @import { Job } from "../schema.js" */

/**
 * @param {Job} job
 * @param {() => unknown} cancel
 */
export function jobView({ running, label, done, total, outcome, notes }, cancel) {
  const bar = make("progress", { ariaLabel: label, ...(total ? { max: total, value: done } : {}) });
  const share = total ? ` ${Math.floor((100 * done) / total)}%` : "";
  return [
    running &&
      make("div", { className: "working panel" }, label + share, bar, button("Cancel", cancel)),
    !running && !!outcome && make("p", { className: "panel" }, outcome),
    notes.length > 0 &&
      make(
        "ul",
        { className: "problems", tabIndex: 0 },
        ...notes.map((text) => make("li", {}, text)),
      ),
  ];
}
