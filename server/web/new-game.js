// The New Game form.

import { post } from "./api.js";
import { button, byId, make } from "./dom.js";

/** @import { Game } from "./types.js" */

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const dialog = byId("new-game", HTMLDialogElement);
const list = byId("players");
const form = byId("new-game-form", HTMLFormElement);
const houseRule = byId("one-is-enough", HTMLInputElement);
const onScreenDeck = byId("on-screen-deck", HTMLInputElement);
const aside = byId("aside", HTMLSelectElement);
const games = /** @type {RadioNodeList} */ (form.elements.namedItem("game"));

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
    day.required = Boolean(day.value || month.value) && games.value === "rollacka";
    month.required = day.required;
  }
  form.addEventListener("input", requireBoth);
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
  const chosen = /** @type {HTMLElement} */ (form.querySelector("[name=game]:checked"));
  byId("add-player").hidden = list.children.length >= Number(chosen.dataset.mostPlayers);
}

function showOptions() {
  for (const part of form.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-for") !== games.value);
  }
  form.dataset.game = games.value;
  limitPlayers();
}

function players() {
  const rows = [...list.children].map((row) => {
    const [name, day] = row.querySelectorAll("input");
    const month = Number(row.querySelector("select")?.value);
    const given = month && games.value === "rollacka";
    return { name: name.value, birthday: given ? { month, day: day.valueAsNumber } : null };
  });
  return rows.filter(({ name, birthday }) => name.trim() || birthday);
}

/** @param {Game | null} game the last one, whose players are likely to play again */
export function openNewGame(game) {
  const last = game?.setup.demo ? null : game;
  if (!list.children.length) {
    for (const name of last?.setup.players ?? ["", ""]) addPlayer(name);
    games.value = game?.setup.game ?? games.value;
    houseRule.checked = last?.setup.one_is_enough ?? false;
    aside.value = last?.setup.aside ?? aside.value;
    onScreenDeck.checked = typeof last?.setup.deck_seed === "number";
  }
  showOptions();
  byId("unfinished").hidden = !last || last.finished;
  dialog.showModal();
}

byId("add-player").onclick = () => addPlayer("").focus();
form.onchange = showOptions;
form.onsubmit = async (event) => {
  event.preventDefault();
  const options = {
    one_is_enough: houseRule.checked,
    aside: aside.value,
    on_screen_deck: onScreenDeck.checked,
  };
  if (await post("games", { game: games.value, players: players(), ...options })) dialog.close();
};
