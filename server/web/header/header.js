// The row of tools at the top of the page, and the menu behind More.

import { openScorecards } from "../board/scorecard.js";
import { openCamera } from "../camera/setup.js";
import { button, byId, icon, MOVES, make, PLAYS } from "../common/dom.js";
import { _ } from "../common/words.js";
import { computerMenu } from "../computer/computer.js";
import { openTimeline } from "../history/browsing.js";
import { openPastGames } from "../history/past-games.js";
import { openGuide } from "../new-game/guide.js";
import { openNewGame } from "../new-game/new-game.js";
import { openOwnGames } from "../own-games/list.js";
import { openPhones } from "../phones/phones.js";
import { openPlayers } from "../players/players.js";
import { problemButton } from "../problems/problem.js";
import { languageButton } from "../settings/language.js";
import { flip } from "../settings/settings.js";
import { chooseLook, isDark } from "../settings/theme.js";
import { openFairness } from "../standings/fairness.js";
import { openStandings } from "../standings/standings.js";
import { hasPlayers, mount } from "../state.js";
import { redoButton, undo, undoTitle } from "../turn/undo.js";

/**
 * @import { Properties } from "../common/dom.js"
 * @import { Display } from "../state.js"
 */

export function setUpHeader() {
  mount(byId("header"), header);
}

/** @param {Display} state */
function header(state) {
  const { game } = state;
  const title = undoTitle(state);
  return [
    make("h1", {}, make("img", { src: "icon.svg", alt: "" }), make("span", {}, "Dicekeeper")),
    tool("undo", _("Undo"), {
      ...PLAYS,
      ...MOVES,
      id: "undo",
      onclick: undo,
      disabled: !title,
      title,
    }),
    tool("scorecard", _("Scorecard"), {
      onclick: () => openScorecards(),
      disabled: !game || !hasPlayers(game),
    }),
    tool("players", _("Players"), {
      ...PLAYS,
      onclick: openPlayers,
      disabled: game?.finished ?? true,
    }),
    tool("timeline", _("Timeline"), {
      ...PLAYS,
      onclick: () => game && openTimeline(game.id),
      disabled: !game,
    }),
    tool("camera", _("Camera"), { ...PLAYS, onclick: () => openCamera() }),
    tool("new", _("New game"), { ...PLAYS, onclick: () => openNewGame(game) }),
    tool("more", _("More"), { attributes: { popovertarget: "menu" } }),
    menu(state),
  ];
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {Properties<HTMLButtonElement>} properties
 */
const tool = (picture, label, properties) =>
  make("button", { className: "tool", ...properties }, icon(picture), make("span", {}, label));

/** @param {Display} state */
function menu({ game, voice, hints, watching, look }) {
  return make(
    "nav",
    {
      id: "menu",
      popover: "auto",
      ariaLabel: _("More"),
      onclick: () => byId("menu").hidePopover(),
    },
    redoButton(),
    button(_("How to play"), () => openGuide()),
    button(_("Standings"), () => openStandings("all")),
    button(_("Past games"), openPastGames, PLAYS),
    button(_("Our own games"), () => openOwnGames(), PLAYS),
    button(_("Are these dice fair?"), openFairness),
    !!game && problemButton(game.id),
    button(_("Phones"), openPhones, PLAYS),
    make("a", { href: "label/", ...PLAYS }, _("Label and teach")),
    button(voice ? _("Turn the voice off") : _("Turn the voice on"), () => flip("voice")),
    button(hints ? _("Turn hints off") : _("Turn hints on"), () => flip("hints")),
    button(watching ? _("Play on this screen") : _("Only watch on this screen"), () =>
      flip("watching"),
    ),
    isDark(look)
      ? button(_("Use the light look"), () => chooseLook("light"))
      : button(_("Use the dark look"), () => chooseLook("dark")),
    languageButton(),
    ...computerMenu(),
  );
}
