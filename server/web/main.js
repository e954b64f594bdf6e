// Draws the server's state. The page keeps no score of its own.

import { complain, edit, follow } from "./api.js";
import { resumeBrowserCamera } from "./browser-camera.js";
import { setUpCameraChoice, showCamera } from "./camera-choice.js";
import { correctableDie, correctIn } from "./correct.js";
import { button, byId } from "./dom.js";
import { openNewGame } from "./new-game.js";
import { showPicture } from "./picture.js";
import { showScorecards } from "./scorecards.js";
import { showTurn } from "./turn.js";

/** @import { Game, State } from "./types.js" */

/** @type {Game | null} */
let current = null;

/** @param {State} state */
function show({ game, camera, problem }) {
  current = game;
  complain(problem ?? "");
  correctIn(game);
  showPrompt(game);
  showQuestion(game);
  showCamera(camera);
  showTurn(game, camera.state === "on");
  showScorecards(game);
  byId("undo", HTMLButtonElement).disabled = !game?.can_undo;
}

/** @param {Game | null} game */
function showPrompt(game) {
  const round = game?.finished
    ? "Game over"
    : `Round ${game?.round} of ${game?.dice_per_round.length}`;
  byId("round").textContent = game ? `${game.demo ? "Demo · " : ""}${round}` : "";
  byId("headline").textContent = game?.headline ?? "Rollacka, without the pencil";
  byId("instruction").textContent =
    game?.instruction ?? "Point the camera down at the table, where the dice will land.";
  byId("first-game").hidden = !!game && !game.finished;
  byId("numbers-panel").hidden = !game?.numbers.length;
  byId("numbers").replaceChildren(...(game?.numbers.map(correctableDie) ?? []));
}

/** @param {Game | null} game */
function showQuestion(game) {
  const question = game?.question;
  byId("question").hidden = !question;
  if (!game || !question) return;
  byId("question-text").textContent = question.text;
  byId("answers").replaceChildren(
    ...question.options.map((label, option) =>
      button(label, () => edit(game, "answers", { question: question.id, option }), {
        className: option === 0 ? "primary" : "",
      }),
    ),
  );
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  dialog.onclose = () => dialog.querySelector(".error")?.replaceChildren();
}
byId("undo").onclick = () => current && edit(current, "undo");
byId("open-new-game").onclick = byId("first-game").onclick = () => openNewGame(current);
setUpCameraChoice(() => (!current || current.demo) && openNewGame(null));
follow(show, showPicture);
resumeBrowserCamera();
