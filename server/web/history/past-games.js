// The list of past games.

import { get, post, request } from "../api.js";
import { makeDialog } from "../dialog.js";
import { button, buttons, filePicker, make, note, when } from "../dom.js";
import { latestGame } from "../live.js";
import { openTimeline } from "./timeline.js";

/** @import { PastGame } from "./types.js" */

const PAGE = 20;
const EXPORTS = { record: "Game record", csv: "CSV", scorecard: "Print", report: "Full report" };
const dialog = makeDialog("past-games", "medium");

/** @type {PastGame[]} */
let games = [];
let more = false;

const pickRecord = filePicker({ id: "record-file" }, async ([file]) => {
  if (await request("POST", "games/import", file)) openPastGames();
});

export function openPastGames() {
  return load([]);
}

/** @param {PastGame[]} shown */
async function load(shown) {
  const before = shown.length ? `&before=${shown.at(-1)?.id}` : "";
  const page = await get(`games?count=${PAGE}${before}`);
  if (!page) return;
  [games, more] = [[...shown, ...page], page.length === PAGE];
  draw();
}

/** @param {number} [doomed] the game whose deletion is being confirmed */
function draw(doomed) {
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
    doomed ? confirmation(game) : actions(game, playing),
    !game.damaged && make("p", { className: "buttons links" }, ...links),
  );
}

/**
 * @param {PastGame} game
 * @param {boolean} playing
 */
function actions({ id, finished, damaged }, playing) {
  /** @param {string} path */
  const start = (path) => async () => (await post(`games/${id}/${path}`)) && dialog.close();
  const usable = [
    button("Timeline", () => openTimeline(id)),
    button("Rematch", start("rematch")),
    !playing && button(finished ? "Show the scores" : "Go on playing", start("resume")),
  ];
  return buttons(
    ...(damaged ? [] : usable),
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
