// The score pad: the dice and their sum, and points given by a tap or typed.

import { latest } from "../board/tiles.js";
import { complainToo } from "../common/complaints.js";
import { openDialog } from "../common/dialog.js";
import { button, buttons, div, form, inputIn, make, note, PLAYS, select } from "../common/dom.js";
import { inTurn, sayUnused } from "../common/saves.js";
import { spendTap } from "../common/taps.js";
import { _ } from "../common/words.js";
import { correctableDie } from "../dice/correct.js";
import { openTimeline } from "../history/browsing.js";
import { play, store } from "../state.js";

/**
 * @import { GameView, ScorePadBoard } from "../schema.js"
 * @import { GameWith } from "./view.js"
 */

/** @typedef {GameWith<ScorePadBoard>} Pad */

/** @param {Pad} game */
const sumOf = ({ board }) => board.lying.reduce((sum, { face }) => sum + face, 0);

/** @param {GameView | null} game */
const playerUp = (game) => game?.seats[game.seat].name;

/**
 * @param {number} points
 * @param {string} [player] by default, whoever is up
 */
function add(points, player = playerUp(store.state.game)) {
  const { game } = store.state;
  return game && play(game, { kind: "add", player, points });
}

/** @param {GameView | null} game */
const present = (game) => game?.seats.flatMap(({ name, left }) => (left ? [] : name)) ?? [];

/** @returns {HTMLInputElement | null} it is not there once the game is over */
const field = () => document.querySelector("#pad input");
const filledIn = () => Boolean(field()?.value || field()?.validity.badInput);

/** The choice goes back to the player in turn when the turn passes, unless points wait beside it. */
export function setUp() {
  store.watch(["game"], ({ game, typedPoints, inSave }, { game: before }) => {
    const passed = game?.seat !== before?.seat && !filledIn() && !inSave;
    if (passed || game?.id !== before?.id) store.set({ typedPoints: {} });
    else if (typedPoints.player && !present(game).includes(typedPoints.player))
      typedPoints.player = playerUp(game);
  });
}

export const dice = () => [];

/** @param {Pad} game */
export function table(game) {
  const { lying, most_points: most } = game.board;
  const [up, sum] = [playerUp(game), lying.length > 0 && make("b", {}, `= ${sumOf(game)}`)];
  const limits = { min: String(-most), max: String(most), required: true };
  const disabled = game.paused; // the field stays, since another screen may pause as it is typed in

  /** Points typed during a save are for whoever is up after it. */
  function oninput() {
    const { typedPoints } = store.state;
    if (filledIn()) inTurn(() => (typedPoints.player ??= playerUp(store.state.game)));
    else if (typedPoints.player === up) store.set({ typedPoints: {} });
  }

  /** @type {(form: HTMLFormElement, event: SubmitEvent) => void} */
  function submit(form, { submitter }) {
    const typed = inputIn(form).valueAsNumber;
    give(submitter?.matches("[name=less]") ? -Math.abs(typed) : typed);
  }

  const giving = form(
    // Or its digits would be taken for dice.
    {
      className: "buttons",
      ...PLAYS,
      onkeydown: (/** @type {Event} */ event) => event.stopPropagation(),
    },
    submit,
    select(
      { value: store.state.typedPoints.player ?? up, ariaLabel: _("Points for") },
      present(game).map((name) => [name, name]),
      (player) => store.set({ typedPoints: { player } }),
    ),
    make("input", {
      key: game.id,
      type: "number",
      ...limits,
      ariaLabel: _("Points"),
      placeholder: _("Points"),
      oninput,
    }),
    make("button", { disabled }, _("Add")),
    make("button", { name: "less", disabled }, _("Take off")),
  );
  return [make("div", { id: "pad" }, div("dice", ...lying.map(correctableDie), sum), giving)];
}

/**
 * @param {string} value
 * @param {{player?: string}} typedPoints
 */
function fillIn(value, typedPoints) {
  Object.assign(field() ?? {}, { value });
  store.set({ typedPoints });
}

/**
 * To whoever is chosen. The field is free for the next points at once, and gets these back if they
 * are not saved.
 * @param {number} given
 * @returns {Promise<boolean>} whether they were
 */
async function give(given) {
  const { typedPoints } = store.state;
  spendTap();
  fillIn("", {});
  const saved = await inTurn((onCourse) =>
    onCourse ? add(given, typedPoints.player) : sayUnused(),
  );
  if (saved) return true;
  const name = typedPoints.player ?? playerUp(store.state.game);
  complainToo(_("That was {given} for {name}.", { given, name }));
  if (!filledIn()) fillIn(String(given), typedPoints);
  return false;
}

/** Not those typed after the tap that is now being taken. */
const hasTyped = () => Boolean(store.state.typedPoints.player) && filledIn();

export function settleTyped() {
  const points = field();
  return !points || !hasTyped() || (points.reportValidity() && give(points.valueAsNumber));
}

/**
 * Adds any points that are typed, and then makes the move if it is still wanted.
 * @param {Pad} game
 * @param {object} move
 * @param {boolean} [passing] which points for the player in turn do by themselves
 */
async function endWith(game, move, passing) {
  if (!hasTyped()) return play(game, move);
  const passes = passing && store.state.typedPoints.player === playerUp(game);
  if ((await settleTyped()) && !passes && store.state.game) play(store.state.game, move);
}

/** @param {Pad} game */
async function addSum(game) {
  const [sum, points, { player }] = [sumOf(game), field(), store.state.typedPoints];
  if (!points || !hasTyped()) {
    if ((await add(sum, player)) && !filledIn()) fillIn("", {});
    return;
  }
  if (!points.reportValidity()) return;
  const typed = points.valueAsNumber;
  const choice = (/** @type {string} */ label, /** @type {number} */ given) =>
    button(label, () => {
      dialog.close();
      give(given);
    });
  const dialog = openDialog("which-points", "in-game", () => [
    _("Which points for {name}?", { name: player }),
    buttons(
      choice(_("Typed: {typed}", { typed }), typed),
      choice(_("Thrown: {sum}", { sum }), sum),
      choice(_("Both: {sum}", { sum: typed + sum }), typed + sum),
    ),
  ]);
}

/** @param {Pad} game */
export function actions(game) {
  const sum = sumOf(game);
  const disabled = store.state.entry.typed.length > 0; // Enter is then for that throw
  const take = button(_("Add {points}", { points: sum }), () => addSum(game), {
    className: "primary",
    disabled,
  });
  const pass = { kind: "add", player: playerUp(game), points: 0 };
  return [
    sum > 0 && take,
    button(_("Next player"), () => endWith(game, pass, true)),
    button(_("Finish"), () => endWith(game, { kind: "finish" })),
  ];
}

/**
 * @param {Pad} game
 * @param {number} seat
 */
export function scorecard(game, seat) {
  const earlier = game.board.earlier[seat];
  const boxes = game.board.points[seat].map((points, at) => {
    const explain = () => openTimeline(game.id, { name: `${seat}-${earlier + at}` });
    return button(String(points), explain, {
      className: "box",
      ariaLabel: _("{points}. Why?", { points }),
    });
  });
  if (!boxes.length) return [note(_("No points yet."))];
  const more = earlier ? [note(_("Earlier points are on the timeline."))] : [];
  return [...more, div("entries", ...boxes)];
}

/**
 * @param {Pad} game
 * @param {number} seat
 */
export const summary = ({ board }, seat) => latest(board.points[seat].map(String));
