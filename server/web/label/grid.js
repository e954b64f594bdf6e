// Every die with one label, side by side, so that a wrong one stands out and like ones go together.

import { button, buttons, div, fieldOf, make, note, select } from "../common/dom.js";
import { spendTap } from "../common/taps.js";
import { classButton, classChoices, faces, nameOf, UNNAMED } from "./classes.js";
import { checkAt, counted, read, SOURCES } from "./dataset.js";
import { save, undo } from "./saving.js";
import { store } from "./state.js";

/**
 * @import { Crop, Label } from "../schema.js"
 * @import { Studio } from "./state.js"
 * @typedef {{face: number, offset: number, like: string}} Place
 * @typedef {Crop & {href: string, labels: Label[], ticked: boolean}} Cell a die, which stays where
 *   it is when its `labels` change, so that the next key or tap is still for it
 */

const PAGE = 120;
const NO_DIE = "none";
const HELP =
  "The least likely come first. Choose the right class under any that is wrong, " +
  "or tick several (with Shift, a run of them) and label them together.";

let [lastTicked, scrolled] = [0, 0];

const menu = () => [...classChoices(), [NO_DIE, "no die"]];
const ticked = () => store.state.cells.filter((cell) => cell.ticked);

export const start = () => store.state.place && show().then(() => scrollTo(0, scrolled));

export const update = () =>
  store.state.place ?? show(store.state.counts.faces[UNNAMED] ? { face: UNNAMED } : {});

/** @type {(change?: Partial<Place>) => Promise<void>} */
async function show(change) {
  const place = { face: faces()[0], offset: 0, like: "", ...store.state.place, ...change };
  store.set({ place });
  /** @type {Crop[] | null} */
  const crops = await read(`crops?face=${place.face}&offset=${place.offset}${place.like}`);
  if (place !== store.state.place || store.state.step !== "Grid") return;
  if (crops?.length === 0 && place.offset)
    return show({ offset: Math.max(place.offset - PAGE, 0) });
  const meanwhile = ticked().map(({ href }) => href);
  const cells = (crops ?? []).map((crop, at) => {
    const href = checkAt(crop.picture, crop.label.box);
    const ticked = change?.like ? at === 0 : meanwhile.includes(href);
    return { ...crop, href, labels: [crop.label], ticked };
  });
  store.set({ cells, drawn: place });
}

/** @type {(from: number, to: number, ticked: boolean) => void} `to` itself is left as it is */
function tickRun(from, to, ticked) {
  const cells = store.state.cells.map((cell, at) =>
    from <= at && at < to ? { ...cell, ticked } : cell,
  );
  store.set({ cells });
}

/** @type {(chosen: Cell[], value: string) => Promise<boolean>} whether it was saved */
function relabel(chosen, value) {
  /** @type {(cell: Cell) => Label[]} */
  function labelsOf({ label }) {
    if (value === NO_DIE) return [];
    return [value === `${UNNAMED}` ? label : { ...label, face: Number(value), source: "person" }];
  }
  const edits = chosen.map((cell) => ({
    picture: cell.picture,
    before: { labels: cell.labels },
    after: { labels: labelsOf(cell) },
  }));
  const cells = store.state.cells.map((cell) =>
    chosen.includes(cell) ? { ...cell, labels: labelsOf(cell) } : cell,
  );
  store.set({ cells });
  return save({ edits });
}

/** @param {Studio} state */
export function view(state) {
  const { place, cells, drawn } = state;
  if (!place) return [];
  const none = !!drawn && !cells.length && note(`No die is labelled ${nameOf(drawn.face)}.`);
  // By the time that a die's link has been followed, the browser has scrolled for the next step.
  const onclick = () => (scrolled = scrollY);
  return [
    bar(place, state),
    note(HELP),
    groupTools(state.target || `${place.face || faces()[0]}`),
    make("div", { className: "crops", onclick }, ...cells.map(cellView), none),
  ];
}

/** @type {(cell: Cell, at: number) => Node} */
function cellView(cell, at) {
  const { href, image, label, labels } = cell;
  /** @param {MouseEvent} click */
  function onclick(click) {
    const from = click.shiftKey ? lastTicked : at;
    tickRun(Math.min(from, at), Math.max(from, at) + 1, fieldOf(click).checked);
    lastTicked = at;
  }
  const tick = { type: "checkbox", ariaLabel: "Select this die", checked: cell.ticked, onclick };
  return make(
    "div",
    { key: href, className: labels[0]?.face === label.face ? "crop" : "crop changed" },
    make("a", { href }, make("img", { src: image, alt: "Open its picture" })),
    make("label", {}, make("input", tick)),
    select(
      {
        ariaLabel: `This die's class, ${SOURCES[label.source]}`,
        value: `${labels[0]?.face ?? NO_DIE}`,
      },
      label.face ? menu() : [[`${UNNAMED}`, "?"], ...menu()],
      async (value) => (await relabel([cell], value)) || show(),
    ),
  );
}

/** @param {string} value the class for those that are ticked */
function groupTools(value) {
  const [chosen, disabled] = [ticked(), !ticked().length];
  const like = `&like=${chosen[0]?.picture}&left=${chosen[0]?.label.box[0]}`;
  function labelThem() {
    spendTap();
    relabel(ticked(), value);
    tickRun(0, Infinity, false);
    show({ like: "" });
  }
  const label = `Label ${counted(chosen.length, "die", "dice")} as`;
  return div(
    "buttons group",
    button(disabled ? "Tick all" : "Tick none", () => tickRun(0, Infinity, disabled)),
    button("Look-alikes first", () => show({ offset: 0, like }), { disabled }),
    button(label, labelThem, { className: "primary", disabled }),
    select({ ariaLabel: "The class for those ticked", value }, menu(), (target) =>
      store.set({ target }),
    ),
  );
}

/** @type {(place: Place, state: Studio) => Node} */
function bar({ face, offset, like }, { counts, cells, drawn }) {
  const classes = [...(counts.faces[UNNAMED] || !face ? [UNNAMED] : []), ...faces()].map(
    (other) => {
      const open = () => {
        if (other) store.set({ target: `${other}` });
        show({ face: other, offset: 0, like: "" });
      };
      return classButton(other, "Dice labelled", open, `${other === face}`);
    },
  );
  // Dice that were given another class no longer count towards where the next page starts.
  const onShow = drawn?.face === face && drawn.offset === offset ? cells : [];
  const next = offset + PAGE - onShow.filter(({ labels }) => labels[0]?.face !== face).length;
  const count = counts.faces[face] ?? 0;
  return buttons(
    ...classes,
    button("Undo", () => undo() && show()),
    button("Previous", () => show({ offset: Math.max(offset - PAGE, 0) }), { disabled: !offset }),
    button("Next", () => show({ offset: next }), { disabled: !!like || next >= count }),
    note(`${Math.min(offset + 1, count)} to ${Math.min(next, count)} of ${count}`),
  );
}
