// Teaching the model from this dataset, and choosing which model reads the dice.

import { get, post } from "../common/api.js";
import { AT_COMPUTER } from "../common/device.js";
import { button, buttons, div, make, note } from "../common/dom.js";
import { ordinary } from "./classes.js";
import { counted, same, startJob } from "./dataset.js";
import { jobView } from "./job.js";
import { store } from "./state.js";

/** @import { Report, Scores } from "../schema.js" */

const HELP =
  "It learns from the checked and imported pictures, and holds a fifth back as a test. That takes some minutes, and a game can go on meanwhile.";
const NEEDS =
  "First install teaching, at the computer. That needs the internet, once, and some gigabytes of the disk.";

/**
 * @param {string} label
 * @param {Scores} scores
 */
function row(label, { dice, errors_before, errors_after }) {
  const cells = [errors_before, errors_after].map((errors) => make("td", {}, String(errors)));
  return make("tr", {}, make("th", { scope: "row" }, `${dice} ${label}`), ...cells);
}

/** @param {Report} report */
function verdict({ classes, held_back, ordinary: rendered, ordinary_still_read }) {
  if (!ordinary(classes)) {
    const errors = counted(held_back.errors_after, "error");
    return [
      make("b", {}, `${errors} in ${counted(held_back.dice, "die", "dice")} held back.`),
      make("p", {}, `It reads ${classes.join(", ")}, so of the games only free roll can use it.`),
    ];
  }
  const heads = ["Errors in", "Old", "New"].map((text) => make("th", { scope: "col" }, text));
  const worse = "✕ It reads ordinary dice worse. Use it for these dice only.";
  return [
    make(
      "table",
      { className: "tally" },
      make("tr", {}, ...heads),
      row("of your dice, held back", held_back),
      row("ordinary dice, rendered", rendered),
    ),
    make("p", {}, ordinary_still_read ? "✓ Ordinary dice still read." : worse),
  ];
}

/**
 * @param {string} id
 * @param {Report} report
 * @param {(Node | false)[]} choices
 */
function comparison(id, report, choices) {
  const pairs = Array.from({ length: report.pairs }, (_, n) => {
    const alt = "A picture held back, as the old and the new model read it";
    return make("img", { src: `/api/models/${id}/held-back/${n}`, alt, loading: "lazy" });
  });
  return make(
    "article",
    { key: id, className: "panel stack" },
    make(
      "h2",
      {},
      `Model ${id}: from ${counted(report.taught_from, "picture")} of “${report.dataset}”`,
    ),
    ...verdict(report),
    note(report.caveats.join(" ")),
    buttons(...choices),
    make(
      "details",
      {},
      make("summary", {}, "Old on the left, new on the right"),
      div("pairs", ...pairs),
    ),
  );
}

/** Teaching is no part of the dataset, so its progress has to be asked for. */
export const polled = true;

export async function update() {
  const models = await get("models");
  if (models) store.set({ models });
}

/** @type {(action: string, body?: object) => () => Promise<void>} */
const act = (action, body) => () => post(`models/${action}`, body).then(update);

/** @param {import("./state.js").Studio} state */
export function view({ models, dataset, classes }) {
  if (!models) return [];
  const { in_use, taught, job, lacking } = models;
  const start = () => store.state.saving.then(act("teach", { dataset: Number(dataset) }));
  const teach = lacking
    ? button("Install teaching", act("install"), { className: "primary", disabled: !AT_COMPUTER })
    : button("Teach from this dataset", start, { className: "primary" });
  const fits = (/** @type {string} */ id) => same(taught[id].classes, classes);
  const reading = ordinary() ? `${in_use}` : Object.keys(taught).findLast(fits);
  const cards = Object.entries(taught).map(([id, report]) => {
    const use = button(`Use model ${id}`, act("use", { model: Number(id) }));
    return comparison(id, report, [
      Number(id) === in_use ? make("b", {}, "In use") : use,
      id === reading && button("Pre-label the rest", () => startJob("read-again")),
    ]);
  });
  return [
    note(HELP),
    lacking && make("p", {}, NEEDS),
    buttons(
      !job.running && teach,
      in_use > 0 && button("Go back to the original model", act("use", { model: 0 })),
    ),
    div("stack", ...jobView(job, act("cancel"))),
    ...cards.reverse(),
  ];
}
