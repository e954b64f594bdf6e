// Labels that the model confidently disputes, dice without a box, and dice with two.

import { button, buttons, div, make, note } from "../common/dom.js";
import { spendTap } from "../common/taps.js";
import { nameOf } from "./classes.js";
import { checkAt, imageOf, read, same, startJob, withLabel } from "./dataset.js";
import { save, undo } from "./saving.js";
import { closeUp } from "./stage.js";
import { store } from "./state.js";

/**
 * @import { Finding, Label, Marks, Sheet } from "../schema.js"
 * @import { Studio } from "./state.js"
 * @typedef {Finding & {sheet: Sheet, own?: Label, outcome?: string}} Dispute the labels of its
 *   `sheet` follow the choices made in it
 */

const open = () => store.state.disputes?.filter(({ outcome }) => !outcome) ?? [];

/**
 * Nothing moves while someone is working through the list, unless a job has changed it.
 * @param {Studio} before
 */
export function update(before) {
  const { disputes, job } = store.state;
  if (!disputes?.some(({ outcome }) => outcome) || !same(job, before.job)) load();
}

async function load() {
  /** @type {Sheet[] | null} */
  const sheets = await read("audit");
  const disputes = sheets?.flatMap((sheet) =>
    sheet.findings.map((finding) => ({
      ...finding,
      sheet,
      own: sheet.labels[finding.label ?? -1],
    })),
  );
  // A button that is being pressed is for the list that it was drawn from.
  if (disputes && !same(disputes, store.state.disputes)) store.set({ disputes });
}

/** @type {(dispute: Dispute, outcome: string, labels: Label[], after: Marks) => Promise<void>} */
async function settle(dispute, outcome, labels, after) {
  spendTap();
  const disputes = store.state.disputes?.map((d) => (d === dispute ? { ...d, outcome } : d));
  store.set({ disputes });
  const saved = await save({ edits: [{ picture: dispute.sheet.id, before: { labels }, after }] });
  if (!saved || !open().length) load();
}

/** @type {(dispute: Dispute) => [string, ...Node[]]} what is wrong, and the ways to settle it */
function question(dispute) {
  const { sheet, own, box, read, face } = dispute;
  const [name, given] = [nameOf(face), nameOf(own?.face ?? 0)];

  /** @type {(text: string, outcome: string, change: Partial<Label> | null) => Node} */
  const changing = (text, outcome, change) =>
    button(text, () => {
      const { labels } = sheet;
      sheet.labels = withLabel(labels, own ? labels.indexOf(own) : labels.length, change);
      settle(dispute, outcome, labels, { labels: sheet.labels });
    });

  /** @type {(text: string, outcome: string) => Node} */
  const keeping = (text, outcome) =>
    button(text, () => settle(dispute, outcome, [], { labels: [], at: { box } }));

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

/** @param {Dispute} dispute */
function card(dispute) {
  const [{ sheet, own, box, outcome }, [text, ...choices]] = [dispute, question(dispute)];
  const link = { href: checkAt(sheet.id, own?.box ?? box), ariaLabel: `Open ${sheet.name}` };
  const content = [
    make("a", link, closeUp(imageOf(sheet.id), box)),
    make("p", {}, text),
    buttons(...choices),
  ];
  return outcome
    ? div("panel stack settled", note(outcome), ...content)
    : make("article", { key: link.href, className: "panel stack" }, ...content);
}

/** @param {Studio} state */
export const view = ({ disputes }) => [
  !!disputes?.length &&
    note("The model is sure of something else here. It can be wrong too, so look at each."),
  div(
    "findings",
    ...(disputes ?? []).map(card),
    disputes?.length === 0 && make("p", { className: "panel" }, "The model disputes nothing."),
  ),
  buttons(
    button("Undo", () => undo() && load()),
    button("Read every picture again", () => startJob("read-again")),
  ),
];
