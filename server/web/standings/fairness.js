// Are these dice fair?

import { get } from "../common/api.js";
import { openDialog } from "../common/dialog.js";
import { make, note, select } from "../common/dom.js";
import { _, inFigures } from "../common/words.js";
import { dieFace } from "../dice/dice.js";

/** @import { Tested } from "../schema.js" */

export async function openFairness() {
  /** @type {Record<string, Tested> | null} */
  const tests = await get("games/fairness");
  if (!tests) return;
  const names = Object.entries(tests).map(([name, { title }]) => [name, title]);
  /** @type {(value: string) => unknown} */
  const show = (value) =>
    openDialog("fairness", "medium", () => [
      _("Are these dice fair?"),
      select({ value, ariaLabel: _("Which dice") }, names, show),
      make("div", { className: "stack", ariaLive: "polite" }, ...chart(tests[value])),
    ]);
  show(names[0][0]);
}

/** @param {Tested} test */
function chart({ counts, p_value, verdict }) {
  const [most, even] = [Math.max(1, ...counts), counts.reduce((a, b) => a + b) / 6];
  const bars = counts.map((count, at) => {
    const style = { "--share": count / most, "--even": even / most };
    const bar = make("span", { className: "bar", style }, make("i", {}));
    return make("li", {}, dieFace(at + 1), bar, make("b", {}, String(count)));
  });
  return [
    make("p", { className: "verdict" }, verdict),
    make("ul", { className: "bars" }, ...bars),
    note(_("The line marks an even share. Each thrown die counts once.")),
    p_value !== null &&
      note(
        _("Chi-squared test: p = {p}.", {
          p: inFigures(p_value, {
            maximumSignificantDigits: 2,
            notation: p_value < 1e-6 ? "scientific" : "standard",
          }),
        }),
      ),
  ];
}
