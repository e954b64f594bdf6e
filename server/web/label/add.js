// Getting pictures in: files, the camera, and corrections from games.

import { get, post, request } from "../api.js";
import { button, buttons, counted, FACES, filePicker, make, note } from "../dom.js";
import { redraw } from "../redraw.js";
import { capturePanel } from "./capture.js";
import { path } from "./dataset.js";

/** @import { Page } from "./dataset.js" */

const bar = make("progress", { hidden: true, ariaLabel: "Sending" });
/** @param {File[]} files */
const sendChosen = (files) =>
  send(files.map((file) => [file.webkitRelativePath || file.name, file]));
const pickFiles = filePicker({ id: "files", multiple: true }, sendChosen);
const pickFolder = filePicker({ id: "folder", webkitdirectory: true }, sendChosen);

/** @param {[string, File][]} files each with its path */
async function send(files) {
  const base = path();
  Object.assign(bar, { hidden: false, max: files.length, value: 0 });
  for (const [name, file] of files) {
    const query = new URLSearchParams({ path: name, first: String(bar.value === 0) });
    if (!(await request("PUT", `${base}/uploads?${query}`, file))) break;
    bar.value++;
  }
  bar.hidden = true;
  if (bar.value === files.length) request("POST", `${base}/import`, {});
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((ok) => /** @type {FileSystemFileEntry} */ (entry).file(ok));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    const batch = await new Promise((ok) => reader.readEntries(ok));
    if (!batch.length) return found;
    for (const child of batch) found.push(...(await filesIn(child)));
  }
}

/** @param {string[]} names */
function classQuestion(names) {
  const choices = names.map(() => {
    const faces = FACES.map((face) => new Option(`the face ${face}`, String(face)));
    const options = [new Option("choose…", ""), ...faces, new Option("not a face: leave out", "0")];
    return make("select", { required: true }, ...options);
  });
  const form = make(
    "form",
    { className: "panel stack" },
    make("h2", {}, "Which face is each of these classes?"),
    ...names.map((name, at) => make("label", { className: "check" }, `“${name}” is`, choices[at])),
    buttons(make("button", { className: "primary" }, "Import")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const faces = Object.fromEntries(names.map((name, at) => [name, Number(choices[at].value)]));
    post(path("import"), { faces });
  };
  return form;
}

/**
 * @param {string} text
 * @param {string} label
 * @param {string} job
 */
function offer(text, label, job) {
  const take = button(label, () => post(path(`jobs/${job}`)), { className: "primary" });
  return make("div", { className: "panel stack" }, make("p", {}, text), buttons(take));
}

/**
 * @param {HTMLElement} page
 * @returns {Page}
 */
export function addPage(page) {
  const drop = make(
    "div",
    { className: "panel stack drop" },
    make("h2", {}, "Add files"),
    note("Drop photos, a folder, a zip or a video here. YOLO and COCO datasets keep their labels."),
    buttons(button("Choose files", pickFiles), button("Choose a folder", pickFolder)),
    bar,
  );
  document.body.ondragover = (event) => event.preventDefault();
  document.body.ondrop = async (event) => {
    event.preventDefault();
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap(
      (i) => i.webkitGetAsEntry() ?? [],
    );
    const files = (await Promise.all(entries.map(filesIn))).flat();
    if (files.length) send(files);
  };
  const [offers, capture] = [make("div", { className: "stack" }), capturePanel()];
  page.append(offers, make("div", { className: "halves" }, capture.element, drop));
  return {
    close: capture.close,
    async update({ counts, job }) {
      const corrected = job.running ? 0 : await get(path("corrections"));
      const waiting = counts.pictures.model ?? 0;
      redraw(
        offers,
        job.unclear.length > 0 && classQuestion(job.unclear),
        counts.top_faces > 0 &&
          !job.running &&
          offer(
            "These boxes cover only the top faces, not whole dice.",
            "Refit the boxes",
            "refit",
          ),
        corrected > 0 &&
          offer(
            `Dice were corrected in ${counted(corrected, "picture")} from your games.`,
            "Add them",
            "corrections",
          ),
        waiting > 0 && make("a", { href: "#Check" }, `Next: check ${counted(waiting, "picture")}`),
      );
    },
  };
}
