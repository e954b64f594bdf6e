// The progress and outcome of long work.

import { button, div, make } from "../common/dom.js";

/** @import { Job } from "../schema.js" */

/**
 * @param {Job} job
 * @param {() => unknown} cancel
 */
export function jobView({ running, label, done, total, outcome, notes }, cancel) {
  const bar = make("progress", { ariaLabel: label, ...(total ? { max: total, value: done } : {}) });
  const share = total ? ` ${Math.floor((100 * done) / total)}%` : "";
  return [
    running && div("working panel", label + share, bar, button("Cancel", cancel)),
    !running && !!outcome && make("p", { className: "panel" }, outcome),
    list("problems", notes),
  ];
}

/**
 * @param {string} className
 * @param {string[]} lines
 */
export const list = (className, lines) =>
  lines.length > 0 &&
  make("ul", { className, tabIndex: 0 }, ...lines.map((line) => make("li", {}, line)));
