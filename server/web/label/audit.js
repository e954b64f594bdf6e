// Labels that the model confidently disputes, dice without a box, and dice with two.

import { post } from "../api.js";
import { button, buttons, make, note } from "../dom.js";
import { redraw } from "../redraw.js";
import { spendTap } from "../taps.js";
import { nameOf } from "./classes.js";
import { GLANCE_MS, imageOf, path, read, withLabel } from "./dataset.js";
import { save, undo } from "./saving.js";
import { closeUp } from "./stage.js";

/**
 * @import { Finding, Marks, Sheet } from "../schema.js"
 * @import { Page } from "./dataset.js"
 */

/**
 * @param {HTMLElement} page
 * @returns {Page}
 */
export function auditPage(page) {
  const list = make("div", { className: "findings" });
  const again = button("Read every picture again", () => post(path("jobs/read-again")));
  let shown = "";
  page.append(
    note("The model is sure of something else here. It can be wrong too, so look at each."),
    list,
    buttons(
      button("Undo", () => undo() && load()),
      again,
    ),
  );

  async function load() {
    /** @type {Sheet[] | null} */
    const sheets = await read("audit");
    if (!sheets || shown === JSON.stringify(sheets)) return;
    shown = JSON.stringify(sheets);
    const cards = sheets.flatMap((sheet) => sheet.findings.map((found) => card(sheet, found)));
    redraw(
      list,
      ...cards,
      !cards.length && make("p", { className: "panel" }, "The model disputes nothing."),
    );
    setTimeout(() => list.removeAttribute("aria-disabled"), GLANCE_MS);
  }

  /**
   * The next finding takes this one's place, and must be seen before it can be settled.
   * @param {string} label
   * @param {Sheet} sheet
   * @param {Marks} after
   */
  const choice = (label, sheet, after) =>
    button(label, () => {
      if (list.ariaDisabled) return;
      spendTap();
      [list.ariaDisabled, shown] = ["true", ""];
      const before = { labels: "dismissed" in after ? [] : sheet.labels };
      save({ edits: [{ picture: sheet.id, before, after }] }).then(load);
    });

  /**
   * @param {Sheet} sheet
   * @param {Finding} finding
   * @returns {[string, ...HTMLElement[]]} what is wrong, and the ways to settle it
   */
  function question(sheet, { box, read, face, label }) {
    const [at, name] = [label ?? sheet.labels.length, nameOf(face)];
    const given = nameOf(sheet.labels[at]?.face);
    /** @param {Parameters<typeof withLabel>[2]} change */
    const changed = (change) => ({ labels: withLabel(sheet.labels, at, change) });
    if (read === null)
      return [`A second box, labelled ${given}`, choice("Remove it", sheet, changed(null))];
    if (label === null)
      return [
        `No box, read as ${name}`,
        choice(`Add a ${name}`, sheet, changed({ face, box })),
        choice("Leave out", sheet, { labels: [], dismissed: read }),
      ];
    return [
      `Labelled ${given}, read as ${name}`,
      choice(`Make it ${name}`, sheet, changed({ face })),
      choice(`Keep ${given}`, sheet, { labels: [], dismissed: read }),
    ];
  }

  /**
   * @param {Sheet} sheet
   * @param {Finding} finding
   */
  function card(sheet, finding) {
    const [text, ...choices] = question(sheet, finding);
    return make(
      "article",
      { className: "panel stack" },
      make(
        "a",
        { href: `#Check/${sheet.id}`, ariaLabel: `Open ${sheet.name}` },
        closeUp(imageOf(sheet.id), finding.box),
      ),
      make("p", {}, text),
      buttons(...choices),
    );
  }
  return { update: load };
}
