// The family's own games: making, changing, sharing and deleting them.

import { choose } from "../camera/camera-choice.js";
import { ask, get, request } from "../common/api.js";
import { complain } from "../common/complaints.js";
import { confirmed } from "../common/confirm.js";
import { AT_COMPUTER } from "../common/device.js";
import { closeDialog, openDialog } from "../common/dialog.js";
import { button, buttons, filePicker, form, inputIn, make, note } from "../common/dom.js";
import { spendTap } from "../common/taps.js";
import { _ } from "../common/words.js";
import { loadChoices } from "../new-game/game-choice.js";
import { openNewGame } from "../new-game/new-game.js";
import { store } from "../state.js";
import { openEditor } from "./editor.js";

/** @import { OwnGame, OwnGames } from "../schema.js" */

const NAME_TAKEN = 409;

const pathOf = (/** @type {OwnGame} */ { name }) => `own-games/${encodeURIComponent(name)}`;
const chooseFile = filePicker({ id: "definition-file" }, ([file]) => importGame(file));

/**
 * @param {string} game
 * @param {object} [options] house rules, which become the copy's own
 * @param {() => void} [onSaved]
 */
export async function copyGame(game, options, onSaved) {
  const draft = await request("POST", "own-games/copy", { game, options });
  if (!draft) return;
  openEditor(draft, (name) => {
    onSaved?.();
    play(name);
  });
}

/** @param {OwnGame} game */
async function edit(game) {
  const draft = await get(pathOf(game));
  if (draft) openEditor(draft, play);
}

/** @param {string} name */
function play(name) {
  closeDialog("own-games");
  openNewGame(store.state.game, name);
}

export async function openOwnGames() {
  spendTap();
  /** @type {[OwnGames | null, unknown]} */
  const [own] = await Promise.all([get("own-games"), loadChoices()]);
  if (!own) return;
  const originals = Object.entries(store.state.descriptions).filter(([, game]) => game.copyable);
  openDialog("own-games", "medium", () => [
    _("Our own games"),
    ...own.unread.map(({ file, cause }) =>
      make("p", { className: "trouble" }, _("{file} cannot be played: {cause}", { file, cause })),
    ),
    ...own.games.map(entry),
    make("h3", {}, _("Make one from a copy of a game")),
    buttons(...originals.map(([name, { title }]) => button(title, () => copyGame(name)))),
    make("h3", {}, _("Or take one from a friend")),
    buttons(button(_("Import a game's file"), chooseFile)),
    AT_COMPUTER && note(_("They are kept as files in {folder}", { folder: own.folder })),
  ]);
}

/** @param {OwnGame} game */
function entry(game) {
  const { name, title } = game;
  const question = _("Delete {title} for good? Its past games and standings stay.", { title });
  const remove = async () =>
    (await confirmed(question, _("Delete it"))) &&
    (await request("DELETE", pathOf(game))) &&
    openOwnGames();
  function demo() {
    closeDialog("own-games");
    choose({ choice: "demo", game: name });
  }
  return make(
    "article",
    { key: name, className: "past stack", ariaLabel: title },
    make("h3", {}, title),
    buttons(
      button(_("Play"), () => play(name)),
      button(_("Change"), () => edit(game)),
      store.state.descriptions[name]?.has_demo && button(_("Demo"), demo),
      AT_COMPUTER && button(_("Delete"), remove),
      make("a", { href: `api/${pathOf(game)}/file` }, _("Save as a file")),
    ),
  );
}

/**
 * @param {File} file
 * @param {string} [title] in place of the file's own
 */
async function importGame(file, title = "") {
  const reply = await ask("POST", `own-games/import?${new URLSearchParams({ title })}`, file);
  if (reply?.ok) {
    complain("");
    closeDialog("another-name");
    return openOwnGames();
  }
  if (reply?.status === NAME_TAKEN && !title) askForName(file);
  complain(
    reply
      ? _("{name} was not imported: {detail}", { name: file.name, detail: reply.answer.detail })
      : _("Dicekeeper did not answer."),
  );
}

/** @param {File} file */
function askForName(file) {
  openDialog("another-name", "", () => [
    _("Import it under another name"),
    form(
      {},
      (form) => importGame(file, inputIn(form).value),
      make("input", {
        required: true,
        ariaLabel: _("Another name"),
        maxLength: 40,
        autofocus: true,
      }),
      buttons(make("button", { className: "primary" }, _("Import"))),
    ),
  ]);
}
