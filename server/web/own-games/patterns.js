// What a box or a score asks of the dice, and what it is worth, as a person chooses them.

import { fieldOf, make } from "../common/dom.js";
import { _ } from "../common/words.js";
import { FACES } from "../dice/dice.js";
import { asking, number, optional } from "./inputs.js";

/** @import { Part } from "./inputs.js" */

const ANY = { face: null, faces: [], sets: [], run: null };
const FIXED = "fixed";

/** @type {[string, Part][]} */
const NEEDS = [
  [_("Any dice"), {}],
  ...FACES.map((face) => need(_("Every {face}", { face }), { face })),
  [_("Any one die"), { sets: [1] }],
  [_("A pair"), { sets: [2] }],
  ...[3, 4, 5, 6, 7, 8].map((count) => need(_("{count} alike", { count }), { sets: [count] })),
  [_("Two pairs"), { sets: [2, 2] }],
  [_("Three pairs"), { sets: [2, 2, 2] }],
  [_("3 alike and a pair"), { sets: [3, 2] }],
  [_("4 alike and a pair"), { sets: [4, 2] }],
  [_("Two triples"), { sets: [3, 3] }],
  ...[3, 4, 5, 6].map((run) => need(_("{run} in a row", { run }), { run })),
  [_("Certain faces"), { faces: [[1]] }],
];

/** @type {Record<string, string>} */
const WORTHS = {
  [FIXED]: _("Fixed points"),
  sets: _("The sum of those dice"),
  sum: _("The sum of all dice"),
  rest: _("The sum of the other dice"),
  face: _("Their face"),
  triple: _("What three alike score"),
};

/**
 * @param {string} label
 * @param {Part} pattern
 * @returns {[string, Part]}
 */
function need(label, pattern) {
  return [label, pattern];
}

/** @param {Part} part */
function shape(part) {
  const { face, faces, sets, run } = { ...ANY, ...part };
  return JSON.stringify([face, faces.length > 0, sets, run]);
}

/** @param {Part} row */
export function needFields(row) {
  const at = NEEDS.findIndex(([, part]) => shape(part) === shape(row));
  const labels = Object.fromEntries(NEEDS.map(([label], at) => [at, label]));
  const choices = at < 0 ? { ...labels, [at]: _("As its file says") } : labels;
  const take = (/** @type {number} */ at) => at >= 0 && Object.assign(row, ANY, NEEDS[at][1]);
  return [
    asking(_("Needs"), { type: "choice", choices }, at, take),
    row.faces?.length > 0 && facesField(row),
  ];
}

/** @param {Part} row */
function facesField(row) {
  const input = make("input", {
    defaultValue: row.faces
      .map((/** @type {number[]} */ hand) => hand.join(" "))
      .join(` ${_("or")} `),
    required: true,
    pattern: "[ ,]*([1-6][ ,]*)+(\\p{L}+[ ,]*([1-6][ ,]*)+)*",
    title: _("Faces from 1 to 6, as in 1 2 3 or 4 5 6"),
    onchange(event) {
      const hands = fieldOf(event).value.split(/[^\d ,]+/);
      row.faces = hands.map((hand) => hand.match(/\d/g)?.map(Number) ?? []);
    },
  });
  return make("label", { className: "check" }, _("Faces, as in 1 2 3 or 4 5 6"), input);
}

/** @param {Part} row */
export const totalFields = (row) => [
  typeof row.total === "number" && optional(row, "total", _("All dice add up to")),
  optional(row, "least_total", _("All dice add up to at least")),
  optional(row, "most_total", _("All dice add up to at most")),
];

/**
 * @param {Part} row
 * @param {string[]} unfit ways of counting that this kind of game lacks
 */
export function worthFields(row, unfit) {
  const fixed = typeof row.points !== "string";
  const choices = Object.fromEntries(
    Object.entries(WORTHS).filter(([way]) => !unfit.includes(way)),
  );
  /** @param {string} way */
  const take = (way) => Object.assign(row, { points: way === FIXED ? 0 : way, times: 1, plus: 0 });
  return [
    asking(_("Scores"), { type: "choice", choices }, fixed ? FIXED : row.points, take),
    fixed && number(row, "points", _("Points")),
    (!fixed || row.times !== 1) && number(row, "times", _("Times"), 0, 1000),
    (!fixed || row.plus !== 0) && number(row, "plus", _("Plus")),
  ];
}

/** @param {Part} row */
export function worthInWords({ points, times, plus }) {
  const base = WORTHS[points] ?? points ?? "?";
  return `${base}${times === 1 ? "" : ` × ${times ?? "?"}`}${plus ? ` + ${plus}` : ""}`;
}
