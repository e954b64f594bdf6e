// The parts of the editor's form.

import { button, buttons, checkbox, fieldOf, make } from "../common/dom.js";
import { _, term } from "../common/words.js";
import { asking, choice, fields, flag, number, text } from "./inputs.js";
import { needFields, totalFields, worthFields, worthInWords } from "./patterns.js";

/**
 * @import { Part } from "./inputs.js"
 *
 * @typedef {object} Kind of row
 * @property {string} heading
 * @property {string} [adding] the button's label
 * @property {(rows: Part[]) => Part} [blank]
 * @property {(row: Part) => void} [settle] after each change
 * @property {(row: Part) => [string, string]} summary
 * @property {(row: Part) => (Node | false)[]} inputs
 */

const LONGEST_NAME = 40;

/** @type {WeakSet<Part>} the rows to which no stored game or house rule can refer yet */
const added = new WeakSet();
/** @type {WeakSet<Part>} new rows, which are open when they are first shown */
const unopened = new WeakSet();

/** @param {Part} row */
const titleOf = ({ title, name }) =>
  term(title) ||
  term(name.replaceAll("-", " ")).replace(/./, (/** @type {string} */ l) => l.toUpperCase());

/**
 * @param {Part[]} rows
 * @param {string} stem
 */
function freeName(rows, stem) {
  let nth = rows.length + 1;
  while (rows.some(({ name }) => name === `${stem}-${nth}`)) nth++;
  return `${stem}-${nth}`;
}

/**
 * Boxes, bonuses or the like, each of which opens to be changed.
 * @param {Part[]} rows changed in place
 * @param {() => void} changed
 * @param {Kind} kind
 */
function list(rows, changed, { heading, adding, blank, summary, inputs, settle }) {
  /** @type {(at: number, removed: number, ...others: Part[]) => void} */
  function splice(at, removed, ...others) {
    rows.splice(at, removed, ...others);
    changed();
  }

  const items = rows.map((row, at) => {
    const [title, worth] = summary(row);
    function onchange() {
      delete row.usual; // which was measured for the box as it was
      settle?.(row);
    }
    return make(
      "details",
      { key: row, open: unopened.delete(row), onchange },
      make("summary", {}, make("b", {}, title), make("span", {}, worth)),
      fields(...inputs(row)),
      buttons(
        at > 0 && button(_("Move up"), () => splice(at - 1, 2, row, rows[at - 1])),
        button(_("Remove"), () => splice(at, 1), { className: "danger" }),
      ),
    );
  });

  function add() {
    const row = blank?.(rows) ?? {};
    unopened.add(row);
    splice(rows.length, 0, row);
  }

  return (
    (!!adding || rows.length > 0) &&
    make(
      "section",
      { className: "rows", ariaLabel: heading },
      make("h3", {}, heading),
      ...items,
      buttons(!!adding && button(adding, add)),
    )
  );
}

/**
 * In a game record, a row that has just been added is known by its title if it can be.
 * @param {Part} row
 * @param {Part} rules
 */
function nameAfterTitle(row, rules) {
  const words = titleOf(row)
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "");
  const name = words.match(/[a-z0-9]+/g)?.join("-") ?? "";
  const taken = (rules.boxes ?? rules.scores).some((/** @type {Part} */ r) => r.name === name);
  const counted = rules.bonuses?.some((/** @type {Part} */ b) => b.boxes.includes(row.name));
  if (added.has(row) && name && name.length <= LONGEST_NAME && !taken && !counted) row.name = name;
}

/**
 * @param {Part} rules
 * @param {string} noun
 * @param {string[]} unfit
 * @param {(row: Part) => (Node | false)[]} more
 * @returns {Omit<Kind, "heading">}
 */
const scoring = (rules, noun, unfit, more) => ({
  adding: noun === "box" ? _("Add a box") : _("Add a score"),
  blank(rows) {
    const own = noun === "box" && { first_throw: 0, repeat: 1 };
    const row = { name: freeName(rows, noun), sets: [2], points: 10, times: 1, plus: 0, ...own };
    added.add(row);
    return row;
  },
  summary: (row) => [titleOf(row), worthInWords(row)],
  settle: (row) => nameAfterTitle(row, rules),
  inputs(row) {
    const title = asking(_("Called"), { type: "name" }, titleOf(row), (title) =>
      Object.assign(row, { title }),
    );
    const rare = make("details", {}, make("summary", {}, _("More")), fields(...more(row)));
    return [title, ...needFields(row), ...worthFields(row, unfit), rare];
  },
});

/** @type {(rules: Part, changed: () => void) => (Node | false)[]} */
function sheet(rules, changed) {
  const boxes = scoring(rules, "box", ["triple"], (row) => [
    ...totalFields(row),
    number(row, "first_throw", _("More for a first throw")),
    flag(row, "first_throw_wins", _("A first throw wins the game")),
    number(row, "repeat", _("Lines on the card"), 1, 60),
  ]);
  return [
    fields(
      number(rules, "dice", _("Dice"), 1, 8),
      number(rules, "throws", _("Throws a turn"), 1, 10),
      choice(rules, "keep", _("Dice that are kept"), {
        any: _("They may be thrown again"),
        stay: _("They stay kept"),
        "one-more": _("They stay, and each throw adds one"),
      }),
      flag(rules, "save_throws", _("Unused throws are saved")),
      flag(rules, "lowest_wins", _("The lowest total wins")),
    ),
    list(rules.boxes, changed, { ...boxes, heading: _("Boxes") }),
    list(rules.bonuses, changed, {
      heading: _("Bonuses"),
      adding: _("Add a bonus"),
      blank: (rows) => ({ name: freeName(rows, "bonus"), boxes: [], target: 63, points: 35 }),
      summary: (row) => [
        titleOf(row),
        _("{points} at {target}", { points: row.points, target: row.target }),
      ],
      inputs: (row) => [
        number(row, "target", _("Total that earns it"), 1),
        number(row, "points", _("Bonus points")),
        counting(row, rules),
      ],
    }),
    !!rules.joker && make("h3", {}, _("When the box for all dice alike is filled already")),
    !!rules.joker &&
      fields(
        choice(rules.joker, "rule", _("What such dice count as"), {
          forced: _("a joker, in their own upper box first"),
          free: _("a joker, with a free choice of box"),
          anywhere: _("a joker, in full in any box"),
          highest: _("a joker, for the most a box can hold"),
          off: _("no joker"),
        }),
        number(rules.joker, "bonus", _("Bonus points")),
      ),
  ];
}

/**
 * @param {Part} bonus
 * @param {Part} rules
 */
function counting(bonus, rules) {
  /** @type {Part[]} */
  const boxes = rules.boxes;
  /** @param {Part} box */
  const counts = (box) => (bonus.boxes.length ? bonus.boxes.includes(box.name) : !!box.face);
  const ticks = boxes.map((box) =>
    checkbox(titleOf(box), {
      checked: counts(box),
      onchange(event) {
        const ticked = boxes.filter((other) =>
          other === box ? fieldOf(event).checked : counts(other),
        );
        bonus.boxes = ticked.map(({ name }) => name);
      },
    }),
  );
  return make("details", {}, make("summary", {}, _("Boxes that count")), fields(...ticks));
}

/** @type {(rules: Part, changed: () => void) => (Node | false)[]} */
function stake(rules, changed) {
  const rare = fields(
    number(rules, "least_bank", _("Least for every bank")),
    choice(rules, "last_turns", _("Once the target is reached"), {
      others: _("the others have one more turn"),
      round: _("the round is played out"),
      none: _("the game ends"),
    }),
    choice(rules, "keep", _("After a throw"), {
      scoring: _("dice that score are set aside"),
      all: _("all count, and all are thrown again"),
    }),
    choice(rules, "hot_dice", _("When all dice are set aside"), {
      may: _("They may be thrown again"),
      must: _("They must be thrown again"),
    }),
    text(rules, "bust_name", _("A lost turn is called")),
    number(rules, "penalty", _("Points off for lost turns running")),
    number(rules, "penalty_after", _("How many running"), 1, 10),
    flag(rules, "exact", _("The target must be hit exactly")),
    flag(rules, "piggyback", _("The next player may go on with what was banked")),
  );
  const loses = { turn: _("the turn's points"), all: _("all points") };
  return [
    fields(
      number(rules, "target", _("Target"), 1),
      number(rules, "opening", _("Least for a first bank")),
      number(rules, "dice", _("Dice"), 1, 8),
    ),
    make("details", {}, make("summary", {}, _("More rules")), rare),
    list(rules.scores, changed, {
      ...scoring(rules, "score", ["sum", "rest"], totalFields),
      heading: _("Scores"),
    }),
    list(rules.busts, changed, {
      heading: _("Throws that end the turn, whatever else they hold"),
      adding: _("Add such a throw"),
      blank: () => ({ faces: [[1]], loses: "turn" }),
      summary: (row) => [
        row.faces?.[0]?.join(" ") ?? _("A throw"),
        row.loses === "all" ? _("loses all points") : _("loses the turn's points"),
      ],
      inputs: (row) => [
        ...needFields(row),
        choice(row, "loses", _("What is lost"), loses),
        ...totalFields(row),
      ],
    }),
  ];
}

/** @type {(rules: Part, changed: () => void) => (Node | false)[]} the rules are changed in place */
export const sections = (rules, changed) => [
  fields(text(rules, "title", _("Name of the game"))),
  ...(rules.boxes ? sheet(rules, changed) : stake(rules, changed)),
  list(rules.rules, changed, {
    heading: _("Asked under New game"),
    summary: ({ label }) => [term(label), ""],
    inputs: (row) => [text(row, "label", _("Called"))],
  }),
];
