// Drawing the Check step: the picture, and the tools beside it.

import { AT_COMPUTER } from "../common/device.js";
import { button, buttons, div, make, note } from "../common/dom.js";
import { spendTap } from "../common/taps.js";
import * as check from "./check.js";
import { classButton, faces, nameOf } from "./classes.js";
import { imageOf, SOURCES, STATES } from "./dataset.js";
import { KEYS } from "./keys.js";
import { closeUp, stage } from "./stage.js";

/**
 * @import { Sheet } from "../schema.js"
 * @import { Studio } from "./state.js"
 */

export { start, update } from "./check.js";

/** @param {Studio} state */
export function view(state) {
  const { sheet, opening, queue, position } = state;
  if (sheet || opening) {
    const panel = div("stack panel", ...(sheet ? tools(sheet, state) : []));
    return [make("div", { key: "bench", className: "bench" }, stage(state), panel)];
  }
  if (!queue.length) return [make("a", { href: "#Add" }, "There are no pictures yet. Add some")];
  if (queue[position])
    return [
      make("p", { className: "panel" }, "This picture could not be opened."),
      buttons(skipping("Try again", 0), skipping("Skip", 1)),
    ];
  return [
    make("p", { className: "panel" }, "That was the last picture. The Grid shows any slips."),
    buttons(skipping("Previous", -1), tool("Undo", check.back)),
  ];
}

/** @type {typeof button} */
const tool = (label, action, properties) => button(label, () => check.inTurn(action), properties);

/** @type {(label: string, by: number, disabled?: boolean) => Node} */
const skipping = (label, by, disabled) => tool(label, () => check.skip(by), { disabled });

function removeBox() {
  spendTap();
  check.change(null);
}

/** @type {(sheet: Sheet, state: Studio) => Node[]} */
function tools({ id, name, source, labels }, { queue, position, chosen, zoom }) {
  const dice = labels.map((label, at) => {
    const title = `Die ${at + 1}: ${nameOf(label.face)}, ${SOURCES[label.source]}`;
    const names = { className: "crop", title, ariaLabel: title, ariaPressed: `${at === chosen}` };
    const properties = { key: `${id} ${at}`, ...names, onclick: () => check.choose(at) };
    return make("button", properties, closeUp(imageOf(id), label.box), check.caption(label));
  });
  const keys = faces().map((face) =>
    classButton(face, "Make it", () => check.inTurn(() => check.change({ face }))),
  );
  const place = `${position + 1} of ${queue.length} · ${STATES[source]}`;
  return [
    make("p", { id: "place", ariaLive: "polite" }, place),
    div("dice", ...keys),
    buttons(
      tool("Accept", check.accept, { className: "primary" }),
      skipping("Previous", -1, !position),
      skipping("Skip", 1),
      tool("Undo", check.back),
    ),
    div("crops", ...dice),
    div(
      "buttons quiet",
      tool("Delete box", removeBox, { disabled: chosen < 0 }),
      tool("Zoom in", () => check.zoomBy(2)),
      tool("Zoom out", () => check.zoomBy(0.5), { disabled: zoom === 1 }),
      AT_COMPUTER && tool("Delete picture", check.removePicture),
    ),
    div("quiet stack", note(name), note(KEYS)),
  ];
}
