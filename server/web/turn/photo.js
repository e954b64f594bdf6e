// One photo for each throw, where there is no live camera.

import { request } from "../common/api.js";
import { closeDialog, openDialog } from "../common/dialog.js";
import { button, buttons, filePicker, make } from "../common/dom.js";
import { kept } from "../common/patch.js";
import { _ } from "../common/words.js";
import { diceEditor } from "../dice/dice-editor.js";
import { outlined } from "../picture/shot.js";
import { play, store } from "../state.js";

/** @import { Outcome } from "../schema.js" */

export const takePhoto = filePicker(
  { id: "photo-file", accept: "image/*", capture: "environment" },
  readPhoto,
);

/** @param {() => Node[]} view */
const show = (view) => openDialog("photo", "in-game", () => [_("This throw"), ...view()]);

/** @param {File[]} files */
async function readPhoto([file]) {
  const { game } = store.state;
  if (!game) return;
  show(() => [make("progress", { ariaLabel: _("Reading the photo") })]);
  const path = `game/photo?game=${game.id}&revision=${game.revision}`;
  /** @type {Outcome | null} */
  const read = await request("POST", path, file);
  if (read && !read.doubt) return closeDialog("photo");
  const again = () => button(_("Take another"), takePhoto);
  if (!read) return show(() => [buttons(again())]);
  const move = { kind: game.board.throw, faces: read.faces };
  const enter = async () => (await play(game, move)) && closeDialog("photo");
  show(() => [
    make("p", {}, read.doubt),
    kept(read, () => outlined(read.picture, read.dice).frame),
    diceEditor(move.faces, read.to_check),
    buttons(button(_("Enter this throw"), enter, { className: "primary" }), again()),
  ]);
}
