// What the dataset holds, and taking it elsewhere.

import { request } from "../common/api.js";
import { confirmed } from "../common/confirm.js";
import { AT_COMPUTER } from "../common/device.js";
import { button, buttons, div, make, note } from "../common/dom.js";
import { faces, nameOf } from "./classes.js";
import { counted, path, read, SOURCES, STATES, total } from "./dataset.js";
import { list } from "./job.js";
import { store } from "./state.js";

/**
 * @import { Plan } from "../schema.js"
 * @import { Studio } from "./state.js"
 */

/**
 * @param {string} title
 * @param {[string, number | undefined][]} rows
 */
function tally(title, rows) {
  const cells = rows.map(([name, count = 0]) =>
    make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, String(count))),
  );
  return make("table", { className: "panel tally" }, make("caption", {}, title), ...cells);
}

/** @type {(counts: Partial<Record<string, number>>, names: object) => [string, number | undefined][]} */
const named = (counts, names) => Object.entries(names).map(([key, name]) => [name, counts[key]]);

async function remove() {
  const { datasets, dataset, counts, saving } = store.state;
  const [address, name] = [path(), datasets[dataset]];
  const pictures = counted(total(counts.pictures), "picture");
  const question = `Delete the dataset “${name}”, with its ${pictures} and all labels, for good?`;
  if (!(await confirmed(question, "Delete it"))) return;
  await saving;
  if (await request("DELETE", `${address}?${new URLSearchParams({ name })}`)) location.assign("./");
}

/**
 * A browser would say nothing of why a download was refused, so no such link is offered.
 * @param {Plan} plan
 * @param {boolean} checked
 */
function offer({ refusal, lacking }, checked) {
  if (refusal) return [note(`${refusal[0].toUpperCase()}${refusal.slice(1)}.`)];
  const links = Object.entries({ yolo: "Ultralytics YOLO", coco: "COCO" }).map(([kind, label]) => {
    const href = `/api/${path(`exports/${kind}?checked_only=${checked}`)}`;
    const text = checked ? `${label}, without unchecked pictures` : label;
    return make("a", { href, download: "" }, text);
  });
  return [...links, !!lacking && make("p", { className: "problems" }, lacking)];
}

export async function update() {
  const { pictures } = store.state.counts;
  const choices = pictures.model && pictures.model < total(pictures) ? [false, true] : [false];
  const plans = await Promise.all(choices.map((only) => read(`export-plan?checked_only=${only}`)));
  if (!plans.includes(null)) store.set({ plans });
}

/** @param {Studio} state */
export function view({ counts, plans }) {
  if (!plans.length) return [];
  const leftOut = plans[0].left_out.map((why) => `Left out ${why}`);
  return [
    div(
      "panel stack",
      make("h2", {}, "Save as a zip"),
      ...plans.flatMap((plan, at) => offer(plan, at > 0)),
      note("It records who made each label. The pictures carry no location data."),
      list("problems", leftOut),
    ),
    div(
      "findings",
      tally("Pictures", named(counts.pictures, STATES)),
      tally("Dice", named(counts.labels, SOURCES)),
      tally(
        "Classes",
        faces().map((face) => [nameOf(face), counts.faces[face]]),
      ),
      tally("Colours", Object.entries(counts.colours)),
    ),
    AT_COMPUTER && buttons(button("Delete this dataset", remove, { className: "danger" })),
  ];
}
