// Getting pictures in: files, the camera, and corrections from games.

import { get, post } from "../api.js";
import { FACES } from "../dice.js";
import { button, buttons, byId, make, note } from "../dom.js";
import { redraw } from "../redraw.js";
import { counted } from "../words.js";
import { capturePanel } from "./capture.js";
import { path } from "./dataset.js";
import { takeDroppedFiles, uploadBar } from "./uploads.js";

/** @import { Page } from "./dataset.js" */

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
    buttons(
      button("Choose files", () => byId("files").click()),
      button("Choose a folder", () => byId("folder").click()),
    ),
    uploadBar(),
  );
  takeDroppedFiles();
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
