// Labels that the model confidently disputes, and dice without a box.

import { post } from "../api.js";
import { button, buttons, make, note } from "../dom.js";
import { redraw } from "../redraw.js";
import { edit, imageOf, path, read, undo, withLabel } from "./dataset.js";
import { closeUp } from "./stage.js";

/**
 * @import { Finding, Sheet } from "../schema.js"
 * @import { Page } from "./dataset.js"
 */

/**
 * @param {HTMLElement} page
 * @returns {Page}
 */
export function auditPage(page) {
  const list = make("div", { className: "findings" });
  const again = button("Read every picture again", () => post(path("jobs/read-again")));
  page.append(
    note("The model is sure of something else here. It can be wrong too, so look at each."),
    list,
    buttons(
      button("Undo", () => undo().then(load)),
      again,
    ),
  );

  async function load() {
    /** @type {Sheet[]} */
    const sheets = (await read("audit")) ?? [];
    const cards = sheets.flatMap((sheet) => sheet.findings.map((found) => card(sheet, found)));
    redraw(
      list,
      ...cards,
      !cards.length && make("p", { className: "panel" }, "The model disputes nothing."),
    );
  }

  /**
   * @param {Sheet} sheet
   * @param {Finding} finding
   */
  function card(sheet, { box, read, face, label }) {
    const given = label === null ? 0 : sheet.labels[label].face;
    const labels = withLabel(
      sheet.labels,
      label ?? sheet.labels.length,
      given ? { face } : { face, box },
    );
    /** @param {object} change */
    const settle = (change) => () => edit(sheet, change).then(load);
    return make(
      "article",
      { className: "panel stack" },
      make(
        "a",
        { href: `#Check/${sheet.id}`, ariaLabel: `Open ${sheet.name}` },
        closeUp(imageOf(sheet.id), box),
      ),
      make("p", {}, given ? `Labelled ${given}, read as ${face}` : `No box, read as ${face}`),
      buttons(
        button(given ? `Make it ${face}` : `Add a ${face}`, settle({ labels })),
        button(given ? `Keep ${given}` : "Leave out", settle({ dismiss: read })),
      ),
    );
  }
  return { update: load };
}
