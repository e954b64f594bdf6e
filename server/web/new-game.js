// The New Game form.

import { post } from "./api.js";
import { button, byId, checkbox, make } from "./dom.js";
import { TITLES, VIEWS } from "./games/index.js";

/** @import { Game, Setup } from "./types.js" */

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const dialog = byId("new-game", HTMLDialogElement);
const list = byId("players");
const form = byId("new-game-form", HTMLFormElement);
const options = byId("options");
/** @type {Partial<Setup>} */
let last = {};

const kind = () => String(new FormData(form).get("game"));
const setUp = () => VIEWS[kind()].setUp;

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
    day.required = Boolean(day.value || month.value) && Boolean(setUp().birthdays);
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
  byId("add-player").hidden = list.children.length >= setUp().mostPlayers;
}

function showOptions() {
  byId("intro").textContent = setUp().intro;
  Object.assign(list, { hidden: !setUp().mostPlayers, disabled: !setUp().mostPlayers });
  list.classList.toggle("birthdays", Boolean(setUp().birthdays));
  options.replaceChildren(...setUp().options(last));
  limitPlayers();
}

function players() {
  const rows = [...list.children].map((row) => {
    const [name, day] = row.querySelectorAll("input");
    const month = Number(row.querySelector("select")?.value);
    const given = month && setUp().birthdays;
    return { name: name.value, birthday: given ? { month, day: day.valueAsNumber } : null };
  });
  return rows.filter(({ name, birthday }) => name.trim() || birthday);
}

/** @param {Game | null} game the last one, whose players are likely to play again */
export function openNewGame(game) {
  const own = game?.setup.demo ? null : game;
  if (!list.children.length) {
    last = own?.setup ?? {};
    const chosen = game?.setup.game ?? Object.keys(TITLES)[0];
    const kinds = Object.entries(TITLES).map(([value, title]) =>
      checkbox(title, { type: "radio", name: "game", value, checked: value === chosen }),
    );
    byId("kinds").replaceChildren(...kinds);
    for (const name of (setUp().mostPlayers && last.players) || ["", ""]) addPlayer(name);
    showOptions();
  }
  byId("unfinished").hidden = !own || own.finished;
  dialog.showModal();
}

byId("add-player").onclick = () => addPlayer("").focus();
byId("kinds").onchange = showOptions;
form.onsubmit = async (event) => {
  event.preventDefault();
  const body = { ...Object.fromEntries(new FormData(form)), players: players() };
  if (await post("games", body)) dialog.close();
};
