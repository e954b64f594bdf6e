// Comings and goings in the game on the table, and taking a break from it.

import { openScorecards } from "../board/scorecard.js";
import { get, post, request } from "../common/api.js";
import { button, buttons, div, fieldOf, form, inputIn, make, note } from "../common/dom.js";
import { inTurn, sayUnused } from "../common/saves.js";
import { spendTap } from "../common/taps.js";
import { _, inWords, ngettext, scoreLine } from "../common/words.js";
import {
  editorFor,
  hasPlayers,
  openDialog,
  play,
  playersOf,
  settleTyped,
  store,
} from "../state.js";
import { coloursOf, remembered } from "./colours.js";
import { join } from "./joining.js";
import { colourButton, regular } from "./people.js";

/**
 * @import { GameView, Timeline } from "../schema.js"
 * @typedef {(change: () => unknown) => Promise<void>} Closing makes a change, and closes the dialog
 * @typedef {{result: Timeline, rule: string, finish: () => unknown}} Ending
 */

export function openPlayers() {
  /** @type {Ending | null} an early finish that waits to be confirmed */
  let ending = null;

  /** @param {Ending | null} asked */
  function ask(asked) {
    ending = asked;
    dialog.refresh();
  }

  /** @type {Closing} */
  async function closing(change) {
    spendTap();
    if (await change()) dialog.close();
  }

  /** @type {(name: string, seat: number) => Node} what a tap on the scoreboard does, for a keyboard */
  const overrule = (name, seat) =>
    button(`${name}…`, () => {
      dialog.close();
      openScorecards(seat);
    });

  const dialog = openDialog("players", "in-game", ({ game }) => {
    if (!game || game.finished) return false;
    const [label, kind] = game.paused ? [_("Go on playing"), "resume"] : [_("Pause"), "pause"];
    const pause = button(label, () => closing(() => interrupt(() => ({ kind }))));
    if (!hasPlayers(game)) return [_("Players"), buttons(pause)];
    return [
      _("Players"),
      ...game.seats.map((_, seat) => row(game, seat, closing)),
      make("h3", {}, _("Someone joins")),
      ...joining(game, closing),
      make("h3", {}, _("Someone's turn or points are wrong")),
      buttons(...playersOf(game).map(overrule)),
      make("h3", {}, _("The game")),
      ending
        ? confirmation(game, ending, () => ask(null))
        : buttons(
            pause,
            button(_("Finish early"), async () => ask(await earlyFinish())),
          ),
    ];
  });
}

/** @param {(game: GameView) => object} move made up once any change before it has been saved */
function arrange(move) {
  spendTap();
  return inTurn((onCourse) => {
    const { game } = store.state;
    return onCourse ? game && play(game, move(game)) : sayUnused();
  });
}

/** @param {(game: GameView) => object} move one that may end the turn */
const interrupt = async (move) => (await settleTyped()) && arrange(move);

/** @type {(game: GameView, seat: number, closing: Closing) => Node} */
function row(game, seat, closing) {
  const [{ name, left }, colours] = [game.seats[seat], coloursOf(game)];
  /** @param {GameView} latest in which they may have moved, or have another name */
  const who = (latest) => (playersOf(latest).includes(name) ? name : playersOf(latest)[seat]);
  /** @param {GameView} latest */
  const seatIn = (latest) => playersOf(latest).indexOf(who(latest));
  const moveUp = () => arrange((now) => ({ kind: "seat", seat: seatIn(now), player: who(now) }));
  const leave = () => closing(() => interrupt((now) => ({ kind: "leave", player: who(now) })));

  /** @param {Event} event */
  async function rename(event) {
    const [input, player] = [fieldOf(event), fieldOf(event).value.trim()];
    const renamed = await arrange((now) => ({ kind: "rename", seat: seatIn(now) + 1, player }));
    if (!renamed) input.value = name;
    else if (!remembered(player))
      post("people", { ...remembered(name), name: player, colour: colours[seat] });
  }

  return make(
    "div",
    { key: name, className: "seat" },
    colourButton(colours[seat], colours, (colour) => post("people", { name, colour })),
    make("input", {
      defaultValue: name,
      maxLength: 60,
      ariaLabel: _("{name}'s name", { name }),
      onchange: rename,
    }),
    !game.begun &&
      button("↑", moveUp, { disabled: !seat, ariaLabel: _("Move {name} up", { name }) }),
    left
      ? button(_("Come back"), () => closing(() => join(name)), {
          ariaLabel: _("Come back: {name}", { name }),
        })
      : button(_("Leave"), leave, { ariaLabel: _("Leave: {name}", { name }) }),
  );
}

/** @type {(game: GameView, closing: Closing) => Node[]} */
function joining(game, closing) {
  const here = playersOf(game).map(remembered);
  const absent = store.state.people.filter((person) => !here.includes(person));
  const name = { placeholder: _("Name"), ariaLabel: _("The new player's name"), maxLength: 60 };
  return [
    buttons(...absent.map((person) => regular(person, () => closing(() => join(person.name))))),
    form(
      {},
      (form) => closing(() => join(inputIn(form).value.trim())),
      div("seat", make("input", { ...name, required: true }), make("button", {}, _("Join"))),
    ),
  ];
}

/**
 * With its result, since an unfinished round may not count.
 * @returns {Promise<Ending | null>}
 */
async function earlyFinish() {
  const [settled, { game }] = [await settleTyped(), store.state];
  if (!settled || !game) return null;
  const move = { kind: "finish" };
  const changes = [{ action: "move", move }];
  const result = await request("POST", `games/${game.id}/preview`, { changes });
  const description = result && (await get(`games/${game.id}/description`));
  const edit = editorFor(({ seats }) => seats);
  return (
    description && { result, rule: description.early_finish, finish: () => edit("moves", { move }) }
  );
}

/** @type {(game: GameView, ending: Ending, cancel: () => void) => Node} */
function confirmation(game, { result: { winners, totals }, rule, finish }, cancel) {
  const names = inWords(winners);
  const verdict = ngettext("{names} would win.", "{names} would share the win.", winners.length, {
    names,
  });
  const changed = game.seats.some(({ name, total }) => total !== totals[name]);
  return make(
    "div",
    { className: "stack ending", role: "alert" },
    make("b", {}, winners.length ? verdict : _("Nobody would win.")),
    make("p", {}, scoreLine(totals)),
    changed && note(`${_("These are the final totals.")} ${rule}`),
    buttons(
      button(_("Finish now"), finish, { className: "primary" }),
      button(_("Play on"), cancel),
    ),
  );
}
