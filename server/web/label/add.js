// Getting pictures in: files, the camera, and corrections from games.

import { AT_COMPUTER } from "../common/device.js";
import { button, buttons, div, make, note } from "../common/dom.js";
import { capturePanel } from "./capture.js";
import { counted, read, same, startJob } from "./dataset.js";
import { foundForm } from "./found.js";
import { store } from "./state.js";
import { chooseFiles, chooseFolder } from "./uploads.js";

/** @import { Studio } from "./state.js" */

const TOP_FACES = "These boxes cover only the top faces, not whole dice.";

/** @param {Studio} before */
export async function update(before) {
  const { job } = store.state;
  if (!same(job.found, before.job.found)) store.set({ meanings: {}, update: false });
  store.set({ corrected: job.running || job.found ? 0 : ((await read("corrections")) ?? 0) });
}

/** @type {(text: string, label: string, job: string) => Node} */
function offer(text, label, job) {
  const take = button(label, () => startJob(job), { className: "primary" });
  return div("panel stack", make("p", {}, text), buttons(take));
}

/** @param {Studio} state */
export function view(state) {
  const { counts, job, corrected, dataset } = state;
  const upload = state.upload?.dataset === dataset && state.upload;
  const waiting = counts.pictures.model ?? 0;
  const refittable = AT_COMPUTER && counts.top_faces > 0 && !job.running && !job.found;
  const fromGames = `Dice were corrected in ${counted(corrected, "picture")} from your games.`;
  const offers = div(
    "stack",
    refittable && offer(TOP_FACES, "Refit the boxes", "refit"),
    corrected > 0 && offer(fromGames, "Add them", "corrections"),
    waiting > 0 && make("a", { href: "#Check" }, `Next: check ${counted(waiting, "picture")}`),
  );
  const drop = div(
    "panel stack drop",
    make("h2", {}, "Add files"),
    note("Drop photos, a folder, a zip or a video here. YOLO and COCO datasets keep their labels."),
    buttons(button("Choose files", chooseFiles), button("Choose a folder", chooseFolder)),
    upload && make("progress", { ariaLabel: "Sending", max: upload.total, value: upload.sent }),
  );
  // What was found says nothing of the files that are on their way.
  return [
    !upload && !!job.found && foundForm(job.found),
    offers,
    div("halves", capturePanel(state), drop),
  ];
}
