// Who has won what: tonight, this year and ever.

import { get } from "../common/api.js";
import { closeDialog, openDialog } from "../common/dialog.js";
import { button, buttons, make, note } from "../common/dom.js";
import { _, inFigures, ngettext, when } from "../common/words.js";
import { openScores } from "../history/past-scores.js";
import { remembered, tinted } from "../players/colours.js";

/** @import { League } from "../schema.js" */

const PERIODS = { tonight: _("Tonight"), year: _("This year"), all: _("All time") };

/** @param {string} period */
export async function openStandings(period) {
  /** @type {League[] | null} */
  const leagues = await get(`standings?period=${period}`);
  if (!leagues) return;
  const tabs = () =>
    Object.entries(PERIODS).map(([name, label]) =>
      button(label, () => openStandings(name), { ariaPressed: String(name === period) }),
    );
  openDialog("standings", "medium", () => [
    _("Standings"),
    buttons(...tabs()),
    ...leagues.flatMap((league) => [
      league.games > 0 && results(league),
      ...waiting(league),
      league.players.length > 1 && headToHead(league),
    ]),
    note(
      leagues.length
        ? _("Averages and bests are of whole games, of the usual length.")
        : _("No game has been finished in that time."),
    ),
  ]);
}

/** @param {League} league */
function results({ title, games, players }) {
  const rows = players.map(({ name, wins, played, average, best }) =>
    row(
      name,
      [
        wins,
        played,
        average === null ? null : inFigures(average, { minimumFractionDigits: 1 }),
        best,
      ].map((n) => make("td", {}, String(n ?? "–"))),
    ),
  );
  const caption = ngettext("{title}: {n} game", "{title}: {n} games", games, { title });
  return table(caption, [_("Wins"), _("Played"), _("Average"), _("Best")], rows);
}

/** @param {League} league */
const waiting = ({ title, waiting }) =>
  waiting.map(({ id, started }) =>
    make(
      "p",
      { className: "buttons" },
      _("Waiting: {title}, {when}. It is provisional, and does not count yet.", {
        title,
        when: when(started),
      }),
      button(_("Settle it"), () => {
        closeDialog("standings");
        openScores(id);
      }),
    ),
  );

/** @param {League} league */
function headToHead({ title, players }) {
  const rows = players.map(({ name, ahead_of }, own) => {
    const cells = ahead_of.map((ahead, other) => {
      const behind = players[other].ahead_of[own];
      return make(
        "td",
        { className: ahead > behind ? "ahead" : "" },
        ahead + behind ? `${ahead}–${behind}` : "·",
      );
    });
    return row(name, cells);
  });
  const grid = table(
    _("{title}: times ahead of, and behind", { title }),
    players.map(({ name }) => name),
    rows,
  );
  return make("details", {}, make("summary", {}, _("Head to head")), grid);
}

/**
 * @param {string} name
 * @param {Node[]} cells
 */
function row(name, cells) {
  const swatch = tinted(make("i", { className: "swatch" }), remembered(name)?.colour);
  return make("tr", {}, make("th", { scope: "row" }, swatch, make("bdi", {}, name)), ...cells);
}

/**
 * @param {string} caption
 * @param {string[]} columns
 * @param {Node[]} rows
 */
function table(caption, columns, rows) {
  const heads = [_("Player"), ...columns].map((title) => make("th", { scope: "col" }, title));
  return make(
    "div",
    { className: "scrolls", tabIndex: 0, role: "group", ariaLabel: caption },
    make(
      "table",
      { className: "league" },
      make("caption", {}, caption),
      make("thead", {}, make("tr", {}, ...heads)),
      make("tbody", {}, ...rows),
    ),
  );
}
