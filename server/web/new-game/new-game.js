// The New Game form.

import { post } from "../common/api.js";
import { complain } from "../common/complaints.js";
import { button, buttons, form, make } from "../common/dom.js";
import { field } from "../common/fields.js";
import { _, inWords } from "../common/words.js";
import { copyGame } from "../own-games/list.js";
import { hasPlayers, openDialog, settleTyped } from "../state.js";
import { gameChoice, loadChoices } from "./game-choice.js";
import { openGuide } from "./guide.js";
import { seated, seating, seatsFor } from "./seats.js";

/**
 * @import { Control, GameView } from "../schema.js"
 * @import { Choice } from "./game-choice.js"
 * @import { Seat } from "./seats.js"
 * @typedef {{choices: Choice[], chosen: Choice, seats: Seat[], unfolded?: boolean}} Form
 */

/** @type {Seat[]} as they were left, so that a name that was typed is not lost to a Cancel */
let lastSeats = [];

/**
 * @param {GameView | null} game the last one, whose players are likely to play again
 * @param {string} [wanted] the name of the game to choose
 */
export async function openNewGame(game, wanted) {
  const choices = await loadChoices();
  const last = game?.setup.demo ? null : game;
  const present =
    last && hasPlayers(last) ? last.seats.flatMap(({ name, left }) => (left ? [] : name)) : [];
  const lastTitle =
    !wanted && present.length > 0 && choices.find(({ id }) => id === last?.id)?.title;
  /** @type {Form} */
  const filled = {
    choices,
    chosen: choices.find((choice) => choice.game === (wanted ?? game?.setup.game)) ?? choices[0],
    seats: present.length || !lastSeats.length ? seatsFor(present) : lastSeats,
  };

  /** @param {Partial<Form>} changed */
  function change(changed) {
    lastSeats = Object.assign(filled, changed).seats;
    dialog.refresh();
  }

  /** @type {(path: string, body?: object) => Promise<void>} */
  async function start(path, body) {
    await settleTyped();
    if (await post(path, body)) dialog.close();
  }

  const dialog = openDialog("new-game", "medium", ({ descriptions }) => {
    const { chosen, seats } = filled;
    const description = descriptions[chosen.game];
    const options = () =>
      Object.fromEntries(description.options.map((c) => [c.name, valueFor(filled, c)]));
    const fields = description.options.map((control) =>
      field(control, valueFor(filled, control), (value) => {
        chosen.options[control.name] = value;
      }),
    );
    const content = form(
      { id: "new-game-form" },
      (form) => {
        const players = seated(seats, description);
        if (!players.length && description.most_players > 0) return askForNames(form);
        return start("games", { game: chosen.game, players, options: options() });
      },
      !!lastTitle &&
        button(
          _("Rematch: {lastTitle} with {names}", { lastTitle, names: inWords(present) }),
          () => start(`games/${last?.id}/rematch`),
          { id: "rematch" },
        ),
      gameChoice(filled, change),
      make(
        "p",
        { className: "note" },
        description.intro,
        button(_("Rules"), () => openGuide(chosen.game), { className: "link" }),
        description.copyable &&
          button(
            _("Make your own version"),
            () => copyGame(chosen.game, chosen.options, () => dialog.close()),
            { className: "link" },
          ),
      ),
      description.most_players > 0 && seating(seats, description, (seats) => change({ seats })),
      make("div", { id: "options" }, ...fields),
      !!last &&
        !last.finished &&
        make("p", {}, _("The game in progress will wait under Past games.")),
      buttons(
        make("button", { className: "primary" }, _("Start")),
        button(_("Cancel"), () => dialog.close()),
      ),
    );
    return [_("New game"), content];
  });
}

/** @param {HTMLFormElement} form in which, on a phone, the names may be out of sight */
function askForNames(form) {
  complain(_("First type who is playing."));
  const name = form.querySelector("[name=player]");
  if (name instanceof HTMLElement) name.focus();
}

/**
 * Each game keeps its own house rules. Where dice are set aside is a habit of the table.
 * @type {(form: Form, control: Control) => unknown}
 */
function valueFor({ chosen, choices }, { name, default: usual }) {
  const givers = name === "aside" ? [chosen, ...choices] : [chosen];
  return givers.find(({ options }) => name in options)?.options[name] ?? usual;
}
