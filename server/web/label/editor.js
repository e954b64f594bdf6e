// Checking pictures one by one, the least sure first.

import { request } from "../api.js";
import { dieButton, FACES, typedFace } from "../dice.js";
import { button, buttons, make, note } from "../dom.js";
import { redraw } from "../redraw.js";
import { edit, imageOf, path, read, SOURCES, STATES, undo, withLabel } from "./dataset.js";
import { closeUp, makeStage, moved, WHOLE } from "./stage.js";
import { store } from "./state.js";

/**
 * @import { Label, Sheet } from "../schema.js"
 * @import { Page } from "./dataset.js"
 */

const SURE = 0.85;
const KEY_STEP = 0.004;
const MOST_ZOOM = 8;
const KEYS =
  "1 to 6 set the face · Enter accepts · Tab goes to the next die, Esc leaves · " +
  "drag, or N, for a new box · arrows move it, with Shift resize · Delete · Z undoes · + and − zoom";
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement} page
 * @param {string} wanted the id of a picture to start at
 * @returns {Page}
 */
export function editorPage(page, wanted) {
  /** @type {number[]} */
  let queue = [];
  /** @type {Sheet | null} */
  let sheet = null;
  let [position, chosen, zoom] = [0, -1, 1];
  const stage = makeStage(choose, setBox);
  const tools = make("div", { className: "stack panel" });
  stage.element.ariaLabel = "The picture. Tab steps through its dice, and Escape leaves";
  stage.element.role = "group";

  /** What the model reads at the middle of a box. */
  function readAt(/** @type {number[]} */ [left, top, right, bottom]) {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const found = sheet?.seen.find(
      ({ box }) => box[0] < x && x < box[2] && box[1] < y && y < box[3],
    );
    return found?.probabilities ?? [];
  }

  /** @param {Label} label */
  const doubted = ({ box, face, source }) =>
    source !== "person" && !(readAt(box)[face - 1] >= SURE);

  /**
   * @param {number} to
   * @returns {Promise<void>}
   */
  async function go(to) {
    [position, sheet] = [Math.max(0, Math.min(to, queue.length)), null];
    const id = queue[position];
    const loaded = id && (await read(`pictures/${id}`));
    if (id !== queue[position]) return;
    if (!loaded) return redraw(page, ...theEnd());
    sheet = loaded;
    if (!stage.element.isConnected)
      page.replaceChildren(make("div", { className: "bench" }, stage.element, tools));
    if (queue[position + 1]) new Image().src = imageOf(queue[position + 1]);
    zoom = 1;
    choose(Math.max(loaded.labels.findIndex(doubted), loaded.labels.length ? 0 : -1));
  }

  function theEnd() {
    if (!queue.length) return [make("a", { href: "#Add" }, "There are no pictures yet. Add some")];
    return [
      make("p", { className: "panel" }, "That was the last picture. The Grid shows any slips."),
      buttons(button("Previous", () => go(position - 1))),
    ];
  }

  /** @param {number} at */
  function choose(at) {
    chosen = at;
    if (!sheet) return;
    stage.show(imageOf(sheet.id), sheet.labels, chosen, doubted);
    stage.zoom(zoom, sheet.labels[chosen]?.box);
    drawTools(sheet);
    stage.element.focus({ preventScroll: true });
  }

  /**
   * @param {number} at
   * @param {Partial<Label> | null} change
   */
  async function change(at, change) {
    if (!sheet || at < 0) return;
    const saved = edit(sheet, { labels: withLabel(sheet.labels, at, change) });
    choose(Math.min(at, sheet.labels.length - 1));
    if (!(await saved)) go(position);
  }

  /**
   * @param {number} at
   * @param {number[]} box
   */
  function setBox(at, box) {
    const beliefs = readAt(box);
    change(at, {
      box: /** @type {Label["box"]} */ (box),
      face: sheet?.labels[at]?.face ?? (beliefs.indexOf(Math.max(...beliefs)) + 1 || 1),
    });
  }

  async function accept() {
    if (!sheet) return;
    const [at, source] = [position, /** @type {const} */ ("person")];
    const saved = edit(sheet, {
      labels: sheet.labels.map((label) => ({ ...label, source })),
      source,
    });
    go(at + 1);
    if (!(await saved)) go(at);
  }

  async function back() {
    const undone = await undo();
    if (undone) go(queue.indexOf(undone.id));
  }

  async function remove() {
    if (!sheet || !confirm("Delete this picture for good? Undo cannot bring it back.")) return;
    store.set({ undoable: [] });
    if (await request("DELETE", path(`pictures/${sheet.id}`))) queue.splice(position, 1);
    go(position);
  }

  /** @param {number} factor */
  function zoomBy(factor) {
    zoom = Math.min(MOST_ZOOM, Math.max(1, zoom * factor));
    choose(chosen);
  }

  /** @param {Sheet} sheet */
  function drawTools({ id, name, source, labels }) {
    const dice = labels.map((label, at) => {
      const ariaLabel = `Die ${at + 1}: ${label.face}, ${SOURCES[label.source]}`;
      const die = button("", () => choose(at), { className: "crop", ariaLabel, title: ariaLabel });
      die.ariaPressed = String(at === chosen);
      die.append(closeUp(imageOf(id), label.box), `${label.face}${doubted(label) ? "?" : ""}`);
      return die;
    });
    const keys = FACES.map((face) =>
      dieButton(face, `Make it ${face}`, () => change(chosen, { face })),
    );
    redraw(
      tools,
      make(
        "p",
        { id: "place", ariaLive: "polite" },
        `${position + 1} of ${queue.length} · ${STATES[source]}`,
      ),
      make("div", { className: "dice" }, ...keys),
      buttons(
        button("Accept", accept, { className: "primary" }),
        button("Previous", () => go(position - 1), { disabled: !position }),
        button("Skip", () => go(position + 1)),
        button("Undo", back),
      ),
      make("div", { className: "crops" }, ...dice),
      make(
        "div",
        { className: "buttons quiet" },
        button("Delete box", () => change(chosen, null), { disabled: chosen < 0 }),
        button("Zoom in", () => zoomBy(2)),
        button("Zoom out", () => zoomBy(0.5), { disabled: zoom === 1 }),
        button("Delete picture", remove),
      ),
      make("div", { className: "quiet stack" }, note(name), note(KEYS)),
    );
  }

  stage.element.onkeydown = (event) => {
    const { key, shiftKey } = event;
    const count = sheet?.labels.length ?? 0;
    function nudge() {
      const by = ARROWS[key].map((step) => step * KEY_STEP);
      const box =
        sheet?.labels[chosen] &&
        moved(sheet.labels[chosen].box, shiftKey ? [0, 0, 1, 1] : WHOLE, by);
      if (box) setBox(chosen, box);
    }
    /** @type {Record<string, (() => unknown) | undefined>} */
    const actions = {
      Enter: accept,
      Tab: count
        ? () => choose((Math.max(chosen, 0) + count + (shiftKey ? -1 : 1)) % count)
        : undefined,
      Escape: () => tools.querySelector("button")?.focus(),
      Delete: () => change(chosen, null),
      Backspace: () => change(chosen, null),
      PageDown: () => go(position + 1),
      PageUp: () => go(position - 1),
      n: () => setBox(count, [0.46, 0.45, 0.54, 0.55]),
      z: back,
      "+": () => zoomBy(2),
      "=": () => zoomBy(2),
      "-": () => zoomBy(0.5),
    };
    const face = typedFace(event);
    const browsers = (event.ctrlKey || event.metaKey || event.altKey) && key !== "z";
    const action = face ? () => change(chosen, { face }) : key in ARROWS ? nudge : actions[key];
    if (!action || browsers) return;
    event.preventDefault();
    action();
  };

  read("queue").then((ids) => {
    queue = ids ?? [];
    go(queue.indexOf(Number(wanted)));
  });
  return {};
}
