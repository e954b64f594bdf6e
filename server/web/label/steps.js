// The page round the steps: which dataset, which step, and the progress of long work.

import { get, post } from "../common/api.js";
import { problemNotice } from "../common/complaints.js";
import { closeDialog, openDialog } from "../common/dialog.js";
import { button, buttons, form, make, note, select } from "../common/dom.js";
import * as Add from "./add.js";
import * as Audit from "./audit.js";
import * as Check from "./bench.js";
import { parseClasses } from "./classes.js";
import { path, same, total } from "./dataset.js";
import * as Export from "./export.js";
import * as Grid from "./grid.js";
import { jobView } from "./job.js";
import { unsavedNotice } from "./saving.js";
import { FRESH, store } from "./state.js";
import * as Teach from "./teach.js";

/**
 * @import { Overview } from "../schema.js"
 * @import { Studio } from "./state.js"
 *
 * @typedef {object} StepModule
 * @property {(state: Studio) => (Node | false)[]} view
 * @property {(...details: string[]) => unknown} [start] given the rest of the address
 * @property {(before: Studio) => unknown} update called at first, and when the dataset has changed
 * @property {boolean} [polled] it is updated even if that has not
 */

const POLL_MS = 1000;
const CHOSEN = "dataset";
const CLASSES =
  "1-6 is for dice to play with, in pips or digits. Others: 1-20, or plus, blank, minus. An import can also bring its own.";

/** @type {Record<string, StepModule>} */
const STEPS = { Add, Check, Grid, Audit, Export, Teach };

export async function setUpSteps() {
  addEventListener("hashchange", () => open());
  await loadDatasets(localStorage.getItem(CHOSEN) ?? "");
  setInterval(refresh, POLL_MS);
}

/** @param {Studio} state */
export const studio = (state) => [
  make(
    "header",
    {},
    make("h1", {}, make("img", { src: "../icon.svg", alt: "" }), "Label and teach"),
    select(
      { id: "dataset", ariaLabel: "Dataset", value: state.dataset },
      Object.entries(state.datasets),
      loadDatasets,
    ),
    button("New", askForDataset),
    make("a", { href: "../" }, "To the game"),
  ),
  unsavedNotice(state),
  problemNotice(),
  make("main", { className: "stack" }, ...(state.dataset ? steps(state) : [])),
];

/** @param {Studio} state */
function steps(state) {
  const { step, visit, counts, job, oldNews } = state;
  /** @type {Record<string, number | undefined>} */
  const badges = {
    Add: total(counts.pictures),
    Check: counts.pictures.model,
    Audit: counts.findings,
  };
  const tabs = Object.keys(STEPS).map((name) => {
    const properties = { href: `#${name}`, ariaCurrent: String(name === step) };
    return make("a", properties, name, !!badges[name] && make("small", {}, ` ${badges[name]}`));
  });
  const relevant = job.running || !oldNews || step === "Add"; // where most jobs are asked for
  const progress = relevant ? jobView(job, () => post(path("jobs/cancel"))) : [];
  return [
    make("nav", { id: "tabs", className: "buttons", ariaLabel: "Steps" }, ...tabs),
    make("section", { id: "job", className: "stack", ariaLive: "polite" }, ...progress),
    make("section", { key: visit, id: "page", className: "stack" }, ...STEPS[step].view(state)),
  ];
}

/**
 * The address holds the step, and after slashes what in it to show.
 * @param {Partial<Studio>} [change]
 */
function open(change) {
  const [name, ...details] = location.hash.slice(1).split("/");
  const step = name in STEPS ? name : "Add";
  store.set({ ...FRESH, ...change, step, visit: store.state.visit + 1 });
  if (!store.state.dataset) return;
  STEPS[step].start?.(...details);
  refresh();
}

/** @param {Overview} overview */
const summary = ({ classes, counts, job }) => ({ classes, counts, job });

export async function refresh() {
  const { visit, step } = store.state;
  const overview = await get(path());
  const before = store.state;
  if (!overview || visit !== before.visit) return;
  const { classes, counts, job } = overview;
  if (!same(classes, before.classes)) return open(summary(overview));
  const changed = !before.updated || !same([counts, job], [before.counts, before.job]);
  const oldNews = !before.updated || (before.oldNews && same(job, before.job));
  if (changed) store.set({ counts, job, oldNews, updated: true });
  if (changed || STEPS[step].polled) STEPS[step].update(before);
}

/** @param {string} wanted */
async function loadDatasets(wanted) {
  const datasets = await get("datasets");
  if (!datasets) return;
  const dataset = wanted in datasets ? wanted : Object.keys(datasets)[0];
  if (!dataset) return create({ name: "My dice" });
  const overview = await get(`datasets/${dataset}`);
  if (!overview) return;
  localStorage.setItem(CHOSEN, dataset);
  open({ ...summary(overview), datasets, dataset, undoable: [], place: null });
}

/** @type {(dataset: {name: string, classes?: string[]}) => Promise<void>} */
async function create(dataset) {
  const id = await post("datasets", dataset);
  if (!id) return;
  closeDialog("naming");
  history.replaceState(null, "", "#Add");
  await loadDatasets(String(id));
}

function askForDataset() {
  /** @param {HTMLFormElement} fields */
  function submit(fields) {
    const [name, classes] = fields.querySelectorAll("input");
    create({ name: name.value, classes: parseClasses(classes.value) });
  }
  openDialog("naming", "", () => [
    "New dataset",
    form(
      {},
      submit,
      make(
        "label",
        {},
        "Its name",
        make("input", { required: true, maxLength: 80, autofocus: true }),
      ),
      make("label", {}, "Its classes", make("input", { required: true, defaultValue: "1-6" })),
      note(CLASSES),
      buttons(make("button", { className: "primary" }, "Create")),
    ),
  ]);
}
