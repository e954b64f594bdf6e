// Every die with one label, side by side, so that a wrong one stands out.

import { complain } from "../complaints.js";
import { dieButton, FACES } from "../dice.js";
import { button, buttons, make, note } from "../dom.js";
import { redraw } from "../redraw.js";
import { edit, read, SOURCES, undo, withLabel } from "./dataset.js";

/**
 * @import { Crop } from "../schema.js"
 * @import { Page } from "./dataset.js"
 */

const PAGE = 120;

/**
 * @param {HTMLElement} page
 * @returns {Page}
 */
export function gridPage(page) {
  let [face, offset] = [1, 0];
  /** @type {Record<number, number>} */
  let counts = {};
  const [bar, grid] = [buttons(), make("div", { className: "crops" })];
  const help = "The least likely come first. Choose the right face under any that is wrong.";
  page.append(bar, note(help), grid);

  /**
   * @param {number} toFace
   * @param {number} toOffset
   */
  async function show(toFace, toOffset) {
    [face, offset] = [toFace, toOffset];
    drawBar();
    /** @type {Crop[]} */
    const crops = (await read(`crops?face=${face}&offset=${offset}`)) ?? [];
    if (face === toFace && offset === toOffset)
      redraw(grid, ...crops.map(cell), !crops.length && note(`No die is labelled ${face}.`));
  }

  function drawBar() {
    const faces = FACES.map((other) => {
      const die = dieButton(other, `Dice labelled ${other}`, () => show(other, 0));
      return Object.assign(die, { ariaPressed: String(other === face) });
    });
    const count = counts[face] ?? 0;
    redraw(
      bar,
      ...faces,
      button("Undo", () => undo().then(() => show(face, offset))),
      button("Previous", () => show(face, offset - PAGE), { disabled: !offset }),
      button("Next", () => show(face, offset + PAGE), { disabled: offset + PAGE >= count }),
      note(`${Math.min(offset + 1, count)} to ${Math.min(offset + PAGE, count)} of ${count}`),
    );
  }

  /** @param {Crop} crop */
  function cell({ picture, label, revision, source, image }) {
    const options = [...FACES.map((n) => new Option(String(n))), new Option("no die", "0")];
    const choice = make("select", { ariaLabel: `This die's face, ${SOURCES[source]}` }, ...options);
    choice.value = String(face);
    choice.onchange = async () => {
      const [sheet, to] = [await read(`pictures/${picture}`), Number(choice.value)];
      if (sheet?.revision !== revision) complain("That picture has just changed; look again.");
      else await edit(sheet, { labels: withLabel(sheet.labels, label, to ? { face: to } : null) });
      show(face, offset);
    };
    const link = make(
      "a",
      { href: `#Check/${picture}` },
      make("img", { src: image, alt: "Open its picture" }),
    );
    return make("div", { className: "crop" }, link, choice);
  }

  show(1, 0);
  return {
    update(overview) {
      counts = overview.counts.faces;
      drawBar();
    },
  };
}
