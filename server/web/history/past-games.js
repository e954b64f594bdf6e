// The list of past games.

import { get, post, request } from "../api.js";
import { makeDialog } from "../dialog.js";
import { button, buttons, filePicker, make, note, when } from "../dom.js";
import { latestGame } from "../live.js";
import { spendTap } from "../taps.js";
import { openScores } from "./past-scores.js";
import { openTimeline } from "./timeline.js";

/** @import { PastGame } from "./types.js" */

const PAGE = 20;
const EXPORTS = { record: "Game record", csv: "CSV", scorecard: "Print", report: "Full report" };
const dialog = makeDialog("past-games", "medium");

/** @type {PastGame[]} */
let games = [];
let more = false;

const pickRecord = filePicker({ id: "record-file" }, async ([file]) => {
  const game = await request("POST", "games/import", file);
  if (!game) return;
  await openPastGames();
  [games[0].notice, dialog.element.scrollTop] = [game.notice, 0];
  draw();
});

addEventListener("amended", async () => {
  const shown = games.length;
  if (!dialog.element.open) return;
  let fresh = await withNextPage([]);
  while (fresh && more && fresh.length < shown) fresh = await withNextPage(fresh);
  games = fresh ?? games;
  if (dialog.element.open) draw();
});

export function openPastGames() {
  return load([]);
}

/** @param {PastGame[]} shown */
async function load(shown) {
  const longer = await withNextPage(shown);
  if (!longer) return;
  games = longer;
  draw();
}

/**
 * @param {PastGame[]} shown
 * @returns {Promise<PastGame[] | null>}
 */
async function withNextPage(shown) {
  const before = shown.length ? `&before=${shown.at(-1)?.id}` : "";
  const page = await get(`games?count=${PAGE}${before}`);
  more = page?.length === PAGE;
  return page && [...shown, ...page];
}

/** @param {number} [doomed] the game whose deletion is being confirmed */
function draw(doomed) {
  spendTap();
  dialog.show(
    "Past games",
    !games.length && note("Games appear here as soon as they start."),
    ...games.map((game) => entry(game, game.id === doomed)),
    buttons(
      more && button("Show older games", () => load(games)),
      button("Import a game record", pickRecord),
    ),
  );
}

/**
 * @param {PastGame} game
 * @param {boolean} doomed
 */
function entry(game, doomed) {
  const scores = Object.entries(game.totals).map(([name, total]) => `${name} ${total}`);
  const links = Object.entries(EXPORTS).map(([kind, label]) =>
    make("a", { href: `api/games/${game.id}/exports/${kind}`, target: "_blank" }, label),
  );
  const playing = game.id === latestGame()?.id;
  return make(
    "article",
    { className: "past stack", ariaLabel: `${game.title}, ${when(game.started)}` },
    make("h3", {}, `${game.title} · ${when(game.started)}${playing ? " · on the table" : ""}`),
    make("p", {}, make("b", {}, game.result), ...scores.map((text) => ` · ${text}`)),
    !!game.notice && note(game.notice),
    doomed ? confirmation(game) : actions(game, playing),
    opens(game) && make("p", { className: "buttons links" }, ...links),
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
  const start = (path) => async () => (await post(`games/${id}/${path}`)) && dialog.close();
  const usable = [
    button("Timeline", () => openTimeline(id)),
    button("Rematch", start("rematch")),
    finished && button("Show the scores", () => openScores(id)),
    !finished && !playing && button("Go on playing", start("resume")),
  ];
  return buttons(
    ...(opens(game) ? usable : []),
    button("Delete", () => draw(id)),
  );
}

/** @param {PastGame} game */
function confirmation({ id }) {
  async function remove() {
    if (!(await request("DELETE", `games/${id}`))) return;
    games = games.filter((game) => game.id !== id);
    draw();
  }
  return buttons(
    button("Delete it and its pictures for good", remove, { className: "danger" }),
    button("Keep it", () => draw()),
  );
}
