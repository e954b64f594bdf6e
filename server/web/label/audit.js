// Labels that the model confidently disputes, dice without a box, and dice with two.

import { button, buttons, make, note } from "../common/dom.js";
import { redraw } from "../common/patch.js";
import { spendTap } from "../common/taps.js";
import { nameOf } from "./classes.js";
import { checkAt, imageOf, read, startJob, withLabel } from "./dataset.js";
import { save, undo } from "./saving.js";
import { closeUp } from "./stage.js";

/**
 * @import { Finding, LabelEdit, Sheet } from "../schema.js"
 * @import { Page } from "./dataset.js"
 */

/**
 * @param {HTMLElement} page
 * @returns {Page}
 */
export function auditPage(page) {
  const list = make("div", { className: "findings" });
  /** @type {HTMLElement[]} */
  let cards = [];
  let [shown, job] = ["", ""];
  page.append(
    note("The model is sure of something else here. It can be wrong too, so look at each."),
    list,
    buttons(
      button("Undo", () => undo() && load()),
      button("Read every picture again", () => startJob("read-again")),
    ),
  );
  const settled = () => cards.filter((card) => card.matches(".settled")).length;

  async function load() {
    /** @type {Sheet[] | null} */
    const sheets = await read("audit");
    if (!sheets || (shown === JSON.stringify(sheets) && !settled())) return;
    shown = JSON.stringify(sheets);
    cards = sheets.flatMap((sheet) => sheet.findings.map((found) => card(sheet, found)));
    const none = !cards.length && make("p", { className: "panel" }, "The model disputes nothing.");
    redraw(list, ...cards, none);
  }

  /**
   * It keeps its room, so that the next tap still lands on the finding that was looked at.
   * @param {HTMLElement} card
   * @param {string} outcome
   * @param {LabelEdit} edit
   */
  async function settle(card, outcome, edit) {
    spendTap();
    const done = make("p", { className: "panel note settled" }, outcome);
    done.style.height = `${card.offsetHeight}px`;
    cards = cards.map((other) => (other === card ? done : other));
    redraw(list, ...cards);
    if (!(await save({ edits: [edit] })) || settled() === cards.length) load();
  }

  /**
   * @param {Sheet} sheet whose labels follow the choices made in it
   * @param {Finding} finding
   */
  function card(sheet, { box, read, face, label }) {
    const [own, name, picture] = [sheet.labels[label ?? -1], nameOf(face), sheet.id];
    const given = nameOf(own?.face);

    /**
     * @param {string} text
     * @param {string} outcome
     * @param {Parameters<typeof withLabel>[2]} change
     */
    const changing = (text, outcome, change) =>
      button(text, () => {
        const [before, at] = [sheet.labels, own ? sheet.labels.indexOf(own) : sheet.labels.length];
        sheet.labels = withLabel(before, at, change);
        settle(made, outcome, {
          picture,
          before: { labels: before },
          after: { labels: sheet.labels },
        });
      });

    /**
     * @param {string} text
     * @param {string} outcome
     */
    const keeping = (text, outcome) =>
      button(text, () => {
        const after = { labels: [], at: { box } };
        settle(made, outcome, { picture, before: { labels: [] }, after });
      });

    /** @returns {[string, ...HTMLElement[]]} what is wrong, and the ways to settle it */
    function question() {
      if (read === null)
        return [`A second box, labelled ${given}`, changing("Remove it", "Removed", null)];
      if (!own)
        return [
          `No box, read as ${name}`,
          changing(`Add a ${name}`, `Added a ${name}`, { face, box }),
          keeping("Leave out", "Left out"),
        ];
      return [
        `Labelled ${given}, read as ${name}`,
        changing(`Make it ${name}`, `Made it ${name}`, { face }),
        keeping(`Keep ${given}`, `Kept ${given}`),
      ];
    }

    const [text, ...choices] = question();
    const link = { href: checkAt(picture, own?.box ?? box), ariaLabel: `Open ${sheet.name}` };
    /** @type {HTMLElement} */
    const made = make(
      "article",
      { className: "panel stack" },
      make("a", link, closeUp(imageOf(picture), box)),
      make("p", {}, text),
      buttons(...choices),
    );
    return made;
  }

  return {
    update(overview) {
      if (!settled() || job !== JSON.stringify(overview.job)) load();
      job = JSON.stringify(overview.job);
    },
  };
}
