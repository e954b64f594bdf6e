// The last throw and the totals, over a stream's picture. It shows no faults, as viewers see it.

import catalogue from "../catalogue.js";
import { openSocket } from "../common/api.js";
import { byId, make } from "../common/dom.js";
import { _, LANGUAGE } from "../common/words.js";
import { dieFace } from "../dice/dice.js";

/** @import { Description, GameView, State } from "../schema.js" */

const RECONNECT_MS = 1000;

/**
 * @param {GameView} game
 * @param {boolean} named whether it has players, and so totals
 */
function lastThrow({ last_throw }, named) {
  if (!last_throw) return [];
  const { player, faces, aside } = last_throw;
  const dice = [
    ...faces.map((f) => dieFace(f)),
    ...aside.map((f) => dieFace(f, "aside", _("aside {face}", { face: f || "?" }))),
  ];
  const sum = faces.reduce((total, face) => total + face, 0);
  return named
    ? [make("bdi", {}, player), ...dice]
    : [...dice, make("span", { className: "sum" }, `= ${sum}`)];
}

/** @param {GameView} game */
function totals({ seats, seat, finished, provisional, winners }) {
  return seats.flatMap(({ name, total, left }, at) => {
    if (left) return [];
    const won = winners.includes(name);
    const parts = [
      make("bdi", {}, name),
      make("b", {}, `${total}`),
      won && make("span", {}, _("wins")),
      finished && provisional && make("span", {}, _("(provisional)")),
    ];
    return make("li", { ariaCurrent: `${finished ? won : at === seat}` }, ...parts);
  });
}

/**
 * @param {State} state
 * @param {Record<string, Description>} descriptions
 */
function draw({ game }, descriptions) {
  const named = game !== null && descriptions[game.setup.game]?.most_players !== 0;
  byId("throw").replaceChildren(...(game ? lastThrow(game, named) : []));
  byId("totals").replaceChildren(...(named ? totals(game) : []));
}

async function connect() {
  const again = () => setTimeout(connect, RECONNECT_MS);
  try {
    const descriptions = await (await fetch("/api/descriptions")).json();
    const socket = openSocket("ws");
    socket.onclose = again;
    socket.onmessage = ({ data }) => {
      const { state } = JSON.parse(data);
      if (!state) return;
      if (state.language !== LANGUAGE || state.edition !== catalogue.edition) location.reload();
      else draw(state, descriptions);
    };
  } catch {
    again();
  }
}

document.documentElement.lang = LANGUAGE;
byId("throw").ariaLabel = _("Last throw");
byId("totals").ariaLabel = _("Totals");
connect();
