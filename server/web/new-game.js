// The New Game form.

import { post } from "./api.js";
import { button, byId, make } from "./dom.js";

/** @import { Game } from "./types.js" */

const MOST_PLAYERS = 12;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const dialog = byId("new-game", HTMLDialogElement);
const list = byId("players");
const houseRule = byId("one-is-enough", HTMLInputElement);

/** @param {string} name */
function addPlayer(name) {
  const input = make("input", {
    value: name,
    placeholder: "Name",
    ariaLabel: "Name",
    maxLength: 60,
  });
  const day = make("input", {
    type: "number",
    min: "1",
    max: "31",
    placeholder: "Day",
    ariaLabel: "Birthday: day",
  });
  const month = make("select", { ariaLabel: "Birthday: month" });
  month.append(new Option("Month", ""), ...MONTHS.map((name, at) => new Option(name, `${at + 1}`)));
  // A birthday is optional, but half of one is a slip.
  function requireBoth() {
    day.required = Boolean(day.value || month.value);
    month.required = day.required;
  }
  day.oninput = requireBoth;
  month.oninput = requireBoth;
  function leave() {
    row.remove();
    limitPlayers();
  }
  const remove = button("✕", leave, { ariaLabel: "Remove this player" });
  const row = make("div", { className: "seat" }, input, day, month, remove);
  list.append(row);
  limitPlayers();
  return input;
}

function limitPlayers() {
  byId("add-player").hidden = list.children.length >= MOST_PLAYERS;
}

function players() {
  const rows = [...list.children].map((row) => {
    const [name, day] = row.querySelectorAll("input");
    const month = Number(row.querySelector("select")?.value);
    return { name: name.value, birthday: month ? { month, day: day.valueAsNumber } : null };
  });
  return rows.filter(({ name, birthday }) => name.trim() || birthday);
}

/** @param {Game | null} game the last one, whose players are likely to play again */
export function openNewGame(game) {
  const last = game?.demo ? null : game;
  if (!list.children.length) {
    for (const name of last?.cards.map((card) => card.player) ?? ["", ""]) addPlayer(name);
    houseRule.checked = last?.one_is_enough ?? false;
  }
  byId("unfinished").hidden = !last || last.finished;
  dialog.showModal();
}

byId("add-player").onclick = () => addPlayer("").focus();
byId("new-game-form").onsubmit = async (event) => {
  event.preventDefault();
  if (await post("games", { players: players(), one_is_enough: houseRule.checked })) dialog.close();
};
