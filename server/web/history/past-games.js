// The list of past games.

import { get, post, request } from "../common/api.js";
import { confirmed } from "../common/confirm.js";
import { AT_COMPUTER } from "../common/device.js";
import { closeDialog, isOpen } from "../common/dialog.js";
import { button, buttons, filePicker, make, note } from "../common/dom.js";
import { spendTap } from "../common/taps.js";
import { _, scoreLine, when } from "../common/words.js";
import { problemButton } from "../problems/problem.js";
import { openDialog, store } from "../state.js";
import { openTimeline } from "./browsing.js";
import { openScores } from "./past-scores.js";

/** @import { PastGame } from "../schema.js" */

/**
 * @typedef {import("../state.js").Display["past"]} Past
 */

const PAGE = 20;
const EXPORTS = {
  record: _("Game record"),
  csv: _("Spreadsheet (CSV)"),
  scorecard: _("Print"),
  report: _("Full report"),
};

const chooseRecord = filePicker({ id: "record-file" }, importRecord);

export const openPastGames = () => load([]);

export function setUpPastGames() {
  store.watch(["amendmentsSaved"], () => isOpen("past-games") && reload());
}

/** @param {File[]} files */
async function importRecord([file]) {
  const game = await request("POST", "games/import", file);
  /** @type {Past | null} */
  const past = game && (await withNextPage([]));
  if (!past) return;
  // On top for now, however long ago it was played.
  const games = [game, ...past.games.filter(({ id }) => id !== game.id)];
  show({ ...past, games }).element.scrollTop = 0;
}

async function reload() {
  const shown = store.state.past.games.length;
  let past = await withNextPage([]);
  while (past?.more && past.games.length < shown) past = await withNextPage(past.games);
  if (past) store.set({ past });
}

/** @type {(shown: PastGame[]) => Promise<void>} */
async function load(shown) {
  const past = await withNextPage(shown);
  if (past) show(past);
}

/**
 * @param {PastGame[]} shown
 * @returns {Promise<Past | null>}
 */
async function withNextPage(shown) {
  const before = shown.length ? `&before=${shown.at(-1)?.id}` : "";
  /** @type {PastGame[] | null} */
  const page = await get(`games?demos=false&count=${PAGE}${before}`);
  const others = shown.filter(({ id }) => !page?.some((game) => game.id === id));
  return page && { games: [...others, ...page], more: page.length === PAGE };
}

/** @param {Past} past */
function show(past) {
  spendTap();
  store.set({ past });
  return openDialog("past-games", "medium", ({ past: { games, more } }) => [
    _("Past games"),
    !games.length && note(_("Games appear here as soon as they start.")),
    ...games.map(entry),
    buttons(
      more && button(_("Show older games"), () => load(games)),
      button(_("Import a game record"), chooseRecord),
    ),
  ]);
}

/** @param {PastGame} game */
function entry(game) {
  const links = Object.entries(EXPORTS).map(([kind, label]) =>
    make("a", { href: `api/games/${game.id}/exports/${kind}`, target: "_blank" }, label),
  );
  const playing = game.id === store.state.game?.id;
  return make(
    "article",
    { key: game.id, className: "past stack", ariaLabel: `${game.title}, ${when(game.started)}` },
    make(
      "h3",
      {},
      [game.title, when(game.started), ...(playing ? [_("On the table")] : [])].join(" · "),
    ),
    make("p", {}, make("b", {}, game.result), opens(game) && ` · ${scoreLine(game.totals)}`),
    !!game.notice && note(game.notice),
    actions(game, playing),
    opens(game) && make("p", { className: "buttons links" }, ...links, problemButton(game.id)),
  );
}

/** @param {PastGame} game */
const opens = (game) => Object.keys(game.totals).length > 0;

/**
 * @param {PastGame} game
 * @param {boolean} playing
 */
function actions(game, playing) {
  const { id, finished } = game;
  /** @param {string} path */
  const start = (path) => async () =>
    (await post(`games/${id}/${path}`)) && closeDialog("past-games");
  const usable = [
    button(_("Timeline"), () => openTimeline(id)),
    button(_("Rematch"), start("rematch")),
    finished && button(_("Show the scores"), () => openScores(id)),
    !finished && !playing && button(_("Go on playing"), start("resume")),
  ];
  return buttons(
    ...(opens(game) ? usable : []),
    AT_COMPUTER && button(_("Delete"), () => remove(game)),
  );
}

/** @param {PastGame} game */
async function remove({ id, title, started }) {
  const question = _("Delete {title} of {when} and its pictures for good?", {
    title,
    when: when(started),
  });
  if (!(await confirmed(question, _("Delete it")))) return;
  if (!(await request("DELETE", `games/${id}`))) return;
  const { games, more } = store.state.past;
  store.set({ past: { games: games.filter((game) => game.id !== id), more } });
}
