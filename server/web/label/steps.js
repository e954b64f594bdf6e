// Which dataset, which step, and the progress of long work.

import { get, post, request } from "../api.js";
import { titledDialog } from "../dialog.js";
import { buttons, byId, make } from "../dom.js";
import { redraw } from "../redraw.js";
import { addPage } from "./add.js";
import { auditPage } from "./audit.js";
import { path, total } from "./dataset.js";
import { editorPage } from "./editor.js";
import { exportPage } from "./export.js";
import { gridPage } from "./grid.js";
import { jobView } from "./job.js";
import { store } from "./state.js";
import { teachPage } from "./teach.js";

/**
 * @import { Overview } from "../schema.js"
 * @import { Page } from "./dataset.js"
 */

const POLL_MS = 1000;
const CHOSEN = "dataset";

/** @type {Record<string, (page: HTMLElement, detail: string) => Page>} */
const STEPS = {
  Add: addPage,
  Check: editorPage,
  Grid: gridPage,
  Audit: auditPage,
  Export: exportPage,
  Teach: teachPage,
};

export async function setUpSteps() {
  const picker = byId("dataset", HTMLSelectElement);
  picker.onchange = () => loadDatasets(picker.value);
  byId("new-dataset").onclick = askForName;
  addEventListener("hashchange", open);
  store.watch(["dataset"], open);
  store.watch(["overview"], ({ overview }) => overview && draw(overview));
  await loadDatasets(localStorage.getItem(CHOSEN));
  setInterval(poll, POLL_MS);
}

/** The address holds the step, and after a slash what in it to show. */
function step() {
  const [name, detail = ""] = location.hash.slice(1).split("/");
  return { name: name in STEPS ? name : "Add", detail };
}

function open() {
  store.state.page.close?.();
  const place = make("section", { id: "page", className: "stack" });
  byId("page").replaceWith(place);
  store.set({ page: STEPS[step().name](place, step().detail), overview: null });
  poll();
}

async function poll() {
  const overview = await get(path());
  if (overview && JSON.stringify(overview) !== JSON.stringify(store.state.overview))
    store.set({ overview });
}

/** @param {Overview} overview */
function draw(overview) {
  const { counts, job } = overview;
  /** @type {Record<string, number | undefined>} */
  const badges = {
    Add: total(counts.pictures),
    Check: counts.pictures.model,
    Audit: counts.findings,
  };
  const tabs = Object.keys(STEPS).map((name) => {
    const properties = { href: `#${name}`, ariaCurrent: String(name === step().name) };
    return make("a", properties, name, !!badges[name] && make("small", {}, ` ${badges[name]}`));
  });
  redraw(byId("tabs"), ...tabs);
  const cancel = () => post(path("jobs/cancel"));
  const relevant = job.running || step().name === "Add";
  redraw(byId("job"), ...(relevant ? jobView(job, cancel) : []));
  store.state.page.update?.(overview);
}

/** @param {string | null} wanted */
async function loadDatasets(wanted) {
  const names = await get("datasets");
  if (!names) return;
  if (!Object.keys(names).length) return create("My dice");
  const picker = byId("dataset", HTMLSelectElement);
  picker.replaceChildren(...Object.entries(names).map(([id, name]) => new Option(name, id)));
  picker.value = wanted && wanted in names ? wanted : Object.keys(names)[0];
  localStorage.setItem(CHOSEN, picker.value);
  store.set({ dataset: picker.value, undoable: [] });
}

/**
 * @param {string} name
 * @returns {Promise<void>}
 */
async function create(name) {
  const id = await request("POST", "datasets", { name });
  if (!id) return;
  titledDialog("naming").close();
  history.replaceState(null, "", "#Add");
  await loadDatasets(String(id));
}

function askForName() {
  const name = make("input", { required: true, maxLength: 80, ariaLabel: "Its name" });
  const form = make("form", {}, name, buttons(make("button", { className: "primary" }, "Create")));
  form.onsubmit = (event) => {
    event.preventDefault();
    create(name.value);
  };
  titledDialog("naming").show("New dataset", form);
  name.focus();
}
