// The labelling page: which dataset, which step, and the progress of long work.

import { get, post, request } from "../api.js";
import { makeDialog } from "../dialog.js";
import { buttons, byId, make } from "../dom.js";
import { redraw } from "../redraw.js";
import { addPage } from "./add.js";
import { auditPage } from "./audit.js";
import { choose, path, total, unsaved } from "./dataset.js";
import { editorPage } from "./editor.js";
import { exportPage } from "./export.js";
import { gridPage } from "./grid.js";
import { jobView } from "./job.js";
import { teachPage } from "./teach.js";

/** @import { Overview, Page } from "./dataset.js" */

const POLL_MS = 1000;
const CHOSEN = "dataset";
const picker = byId("dataset", HTMLSelectElement);
const naming = makeDialog("naming");

/** @type {Record<string, (page: HTMLElement, detail: string) => Page>} */
const STEPS = {
  Add: addPage,
  Check: editorPage,
  Grid: gridPage,
  Audit: auditPage,
  Export: exportPage,
  Teach: teachPage,
};

/** @type {Page} */
let page = {};
let drawn = "";

/** The address holds the step, and after a slash what in it to show. */
function step() {
  const [name, detail = ""] = location.hash.slice(1).split("/");
  return { name: name in STEPS ? name : "Add", detail };
}

function open() {
  page.close?.();
  const place = make("section", { id: "page", className: "stack" });
  byId("page").replaceWith(place);
  page = STEPS[step().name](place, step().detail);
  drawn = "";
  poll();
}

async function poll() {
  /** @type {Overview | null} */
  const overview = await get(path());
  if (!overview || drawn === JSON.stringify(overview)) return;
  drawn = JSON.stringify(overview);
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
  page.update?.(overview);
}

/** @param {string | null} wanted */
async function loadDatasets(wanted) {
  const names = await get("datasets");
  if (!names) return;
  if (!Object.keys(names).length) return create("My dice");
  picker.replaceChildren(...Object.entries(names).map(([id, name]) => new Option(name, id)));
  picker.value = wanted && wanted in names ? wanted : Object.keys(names)[0];
  page.close?.();
  page = {};
  localStorage.setItem(CHOSEN, picker.value);
  choose(picker.value);
  open();
}

/**
 * @param {string} name
 * @returns {Promise<void>}
 */
async function create(name) {
  const id = await request("POST", "datasets", { name });
  if (!id) return;
  naming.close();
  history.replaceState(null, "", "#Add");
  await loadDatasets(String(id));
}

byId("new-dataset").onclick = () => {
  const name = make("input", { required: true, maxLength: 80, ariaLabel: "Its name" });
  const form = make("form", {}, name, buttons(make("button", { className: "primary" }, "Create")));
  form.onsubmit = (event) => {
    event.preventDefault();
    create(name.value);
  };
  naming.show("New dataset", form);
  name.focus();
};
picker.onchange = () => loadDatasets(picker.value);
addEventListener("hashchange", open);
addEventListener("beforeunload", (event) => unsaved.count && event.preventDefault());
await loadDatasets(localStorage.getItem(CHOSEN));
setInterval(poll, POLL_MS);
