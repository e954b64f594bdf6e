// What an import found, before any of it is stored, and the questions that it has.

import { post } from "../common/api.js";
import { button, buttons, checkbox, div, fieldOf, make, note, select } from "../common/dom.js";
import { counted, path } from "./dataset.js";
import { list } from "./job.js";
import { store } from "./state.js";

/** @import { Found } from "../schema.js" */

const KEPT = "kept";

/** @param {object} body */
const lookAgain = (body) => post(path("import?preview=true"), body);

/** @type {(found: Found, at: number) => string} the face that a class stands for, or `KEPT` */
function meaningOf({ names, own_classes }, at) {
  const { face } = names[at];
  return store.state.meanings[at] ?? (own_classes && (face ?? 0) > 0 ? KEPT : `${face ?? ""}`);
}

/** @type {(found: Found, mend: boolean | null) => object} */
function answers(found, mend) {
  const faces = found.names.flatMap(({ name }, at) => {
    const meaning = meaningOf(found, at);
    return meaning && meaning !== KEPT ? [[name, Number(meaning)]] : [];
  });
  const [{ own_classes }, { update }] = [found, store.state];
  return { faces: Object.fromEntries(faces), own_classes, update, mend };
}

/** @type {(found: Found, at: number) => Node} */
function meaningRow(found, at) {
  const [{ name, labels, face }, { classes }] = [found.names[at], found];
  const named = found.own_classes
    ? [[KEPT, classes[(face ?? 0) - 1] ?? name]]
    : [["", "choose…"], ...classes.map((each, at) => [`${at + 1}`, each])];
  const choice = select(
    { required: true, value: meaningOf(found, at) },
    [...named, ["-1", "any die: let the model read it"], ["0", "no die: leave out"]],
    (meaning) => {
      store.set({ meanings: { ...store.state.meanings, [at]: meaning } });
      if (found.doubt) lookAgain(answers(found, null));
    },
  );
  return make(
    "label",
    {},
    make("span", {}, `“${name}” is`),
    choice,
    make("small", {}, `× ${labels}`),
  );
}

/** @param {Found} found */
function contents({ pictures, unlabelled, videos, names, splits }) {
  const labels = names.reduce((sum, each) => sum + each.labels, 0);
  const parts = [counted(pictures, "new picture"), counted(labels, "label")];
  if (videos) parts.push(counted(videos, "video"));
  const sides = Object.entries(splits).map(([split, count]) => `${count} ${split}`);
  return [
    make("h2", {}, `Found ${parts.join(", ")}`),
    unlabelled > 0 && note(`The model will pre-label ${counted(unlabelled, "picture")}.`),
    sides.length > 0 && note(`Splits: ${sides.join(", ")}.`),
  ];
}

/** @param {Found} found */
export function foundForm(found) {
  const { names, classes, own_classes, doubt, relabelled, relabelled_checked } = found;
  const renamed = names.some(({ name, face }) => classes[(face ?? 0) - 1] !== name);

  /** @type {(label: string, mend: boolean | null) => Node} */
  function go(label, mend) {
    /** @param {Event} click */
    const onclick = (click) =>
      fieldOf(click).form?.reportValidity() && post(path("import"), answers(found, mend));
    return make(
      "button",
      { type: "button", className: mend === false ? "" : "primary", onclick },
      label,
    );
  }

  return make(
    "form",
    { key: JSON.stringify(found), className: "panel stack", id: "found" },
    ...contents(found),
    div("meanings", ...names.map((_, at) => meaningRow(found, at))),
    (own_classes || renamed) &&
      checkbox("Other dice: keep the classes as they are named", {
        defaultChecked: own_classes,
        onchange: () => lookAgain({ own_classes: !own_classes }),
      }),
    list("problems", found.problems),
    list(
      "left-out",
      found.left_out.map((why) => `Left out ${why}`),
    ),
    relabelled > 0 &&
      checkbox(
        `Update the labels of ${counted(relabelled, "picture")} that the dataset has already` +
          (relabelled_checked ? `; a person has worked on ${relabelled_checked} of them` : ""),
        { checked: store.state.update, onchange: () => store.set({ update: !store.state.update }) },
      ),
    !!doubt &&
      make(
        "div",
        { className: "doubt stack", role: "alert" },
        make("b", {}, doubt.cause),
        make("img", { src: doubt.sheet, alt: "Some of the boxes, each with its label" }),
        !!doubt.mend && make("p", {}, `The mend is to ${doubt.mend}.`),
      ),
    buttons(
      !doubt && go("Import", null),
      !!doubt?.mend && go("Mend and import", true),
      !!doubt && go("Import as they are", false),
      button("Cancel", () => post(path("jobs/cancel"))),
    ),
    note("Nothing is stored yet."),
  );
}
