// Each game's rules, and how to play it with Dicekeeper.

import { get } from "../common/api.js";
import { openDialog } from "../common/dialog.js";
import { make, select } from "../common/dom.js";
import { _ } from "../common/words.js";
import { store } from "../state.js";

/** @import { Description } from "../schema.js" */

/** @param {string} [name] without one, the game on the table, by the rules that it began with */
export async function openGuide(name = "") {
  const { game, descriptions } = store.state;
  /** @type {Description | null} */
  const own = game && (await get(`games/${game.id}/description`));
  const { guide } = descriptions[name] ?? own ?? Object.values(descriptions)[0];
  const games = Object.entries(descriptions).map(([value, { title }]) => [value, title]);
  if (own) games.unshift(["", _("This game of {title}", { title: own.title })]);
  openDialog("guide", "guide medium", () => [
    _("How to play"),
    select({ value: name || games[0][0], ariaLabel: _("The rules of") }, games, openGuide),
    ...Object.entries(guide).flatMap(([heading, text]) => [
      make("h3", {}, heading),
      ...text.split("\n").map((paragraph) => make("p", {}, paragraph)),
    ]),
  ]);
}
