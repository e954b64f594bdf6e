// One photo for each throw, where there is no live camera.

import { edit, request } from "./api.js";
import { makeDialog } from "./dialog.js";
import { diceEditor } from "./dice-editor.js";
import { button, buttons, filePicker, make } from "./dom.js";
import { outlined } from "./history/evidence.js";
import { latestGame } from "./live.js";

const dialog = makeDialog("photo");
dialog.element.dataset.inGame = "";

export const takePhoto = filePicker(
  { id: "photo-file", accept: "image/*", capture: "environment" },
  async ([file]) => {
    const game = latestGame();
    if (!game) return;
    dialog.show("This throw", make("progress", { ariaLabel: "Reading the photo" }));
    const path = `game/photo?game=${game.id}&revision=${game.revision}`;
    const read = await request("POST", path, file);
    if (read && !read.doubt) return dialog.close();
    const again = button("Take another", takePhoto);
    if (!read) return dialog.show("This throw", buttons(again));
    const move = { kind: game.board.throw, faces: read.faces };
    const enter = async () => (await edit(game, "moves", { move })) && dialog.close();
    dialog.show(
      "This throw",
      make("p", {}, read.doubt),
      outlined(read.picture, read.dice).frame,
      diceEditor(move.faces, read.to_check),
      buttons(button("Enter this throw", enter, { className: "primary" }), again),
    );
  },
);
