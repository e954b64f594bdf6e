// The New Game form.

import { post } from "./api.js";
import { button, byId, checkbox, make } from "./dom.js";
import { field } from "./fields.js";
import { store, viewOf } from "./state.js";

/** @import { Control, GameView } from "./schema.js" */

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const dialog = () => byId("new-game", HTMLDialogElement);
const form = () => byId("new-game-form", HTMLFormElement);
const list = () => byId("players");
const kind = () => String(new FormData(form()).get("game"));
const description = () => store.state.descriptions[kind()];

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
    day.required = Boolean(day.value || month.value) && description().birthdays;
    month.required = day.required;
  }
  form().addEventListener("input", requireBoth);
  function leave() {
    row.remove();
    limitPlayers();
  }
  const remove = button("✕", leave, { ariaLabel: "Remove this player" });
  const row = make("div", { className: "seat" }, input, day, month, remove);
  list().append(row);
  limitPlayers();
  return input;
}

function limitPlayers() {
  byId("add-player").hidden = list().children.length >= description().most_players;
}

/** @param {Control} control */
const chosenFor = (control) => store.state.options[control.name] ?? control.default;

/** @param {Control} control */
function option(control) {
  return field(control, chosenFor(control), (value) =>
    store.set({ options: { ...store.state.options, [control.name]: value } }),
  );
}

function showOptions() {
  byId("intro").textContent = description().intro;
  Object.assign(list(), {
    hidden: !description().most_players,
    disabled: !description().most_players,
  });
  list().classList.toggle("birthdays", description().birthdays);
  byId("options").replaceChildren(...description().options.map(option));
  limitPlayers();
}

function players() {
  const rows = [...list().children].map((row) => {
    const [name, day] = row.querySelectorAll("input");
    const month = Number(row.querySelector("select")?.value);
    const given = month && description().birthdays;
    return { name: name.value, birthday: given ? { month, day: day.valueAsNumber } : null };
  });
  return rows.filter(({ name, birthday }) => name.trim() || birthday);
}

/** @param {GameView | null} game the last one, whose players are likely to play again */
export function openNewGame(game) {
  const own = game?.setup.demo ? null : game;
  if (!list().children.length) {
    store.set({ options: own ? (viewOf(own).options?.(own) ?? own.setup) : {} });
    const chosen = game?.setup.game ?? Object.keys(store.state.descriptions)[0];
    const kinds = Object.entries(store.state.descriptions).map(([value, { title }]) =>
      checkbox(title, { type: "radio", name: "game", value, checked: value === chosen }),
    );
    byId("kinds").replaceChildren(...kinds);
    for (const name of (description().most_players && own?.setup.players) || ["", ""])
      addPlayer(name);
    showOptions();
  }
  byId("unfinished").hidden = !own || own.finished;
  dialog().showModal();
}

export function setUpNewGame() {
  byId("open-new-game").onclick = byId("first-game").onclick = () => openNewGame(store.state.game);
  byId("add-player").onclick = () => addPlayer("").focus();
  byId("kinds").onchange = showOptions;
  form().onsubmit = async (event) => {
    event.preventDefault();
    const options = description().options.map((control) => [control.name, chosenFor(control)]);
    const body = { ...Object.fromEntries(options), game: kind(), players: players() };
    if (await post("games", body)) dialog().close();
  };
}
