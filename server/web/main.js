// Draws the server's state. The page keeps no score of its own.

import { complainOnPage } from "./api.js";
import { stayAwake } from "./awake.js";
import { resumeBrowserCamera } from "./browser-camera.js";
import { setUpCameraChoice, showCamera } from "./camera-choice.js";
import { showCoach } from "./coach.js";
import { byId, make, setText } from "./dom.js";
import { openFairness } from "./fairness.js";
import { viewOf } from "./games/index.js";
import { openPastGames } from "./history/past-games.js";
import { openTimeline, refreshTimeline } from "./history/timeline.js";
import { follow, latestGame } from "./live.js";
import { openNewGame } from "./new-game.js";
import { openPhones } from "./phones.js";
import { showOutlines, showPicture } from "./picture.js";
import { showQuestion } from "./question.js";
import { redraw } from "./redraw.js";
import { callOut } from "./speech.js";
import { guardTaps } from "./taps.js";
import { showTurn } from "./turn.js";
import { setUpUndo } from "./undo.js";
import { setUpZones, showZones } from "./zones.js";

/** @import { Game, State } from "./types.js" */

const showUndo = setUpUndo();

/** @param {State} state */
function show({ game, camera, capturing, advice, problem }) {
  complainOnPage(
    problem ?? (capturing ? "Throws are going to a dataset, and are not scored." : ""),
  );
  showTotals(game);
  showPrompt(game);
  showQuestion(game);
  showCamera(camera);
  showZones(game);
  showOutlines(game);
  showList("mistakes", Object.values(game?.board.marks ?? {}));
  showList("advice", advice);
  showTurn(game, camera.state === "on");
  redraw(byId("cards"), ...(game ? viewOf(game).scores(game) : []));
  showCoach(game);
  refreshTimeline(game);
  stayAwake(Boolean(game && !game.finished) || camera.choice === "browser");
  byId("open-timeline", HTMLButtonElement).disabled = !game;
  showUndo(game);
  document.body.dataset.game = game?.setup.game;
  callOut(game);
}

/**
 * For narrow screens, where the scorecards are a scroll away.
 * @param {Game | null} game
 */
function showTotals(game) {
  const totals = Object.entries(game?.totals ?? {}).map(([name, total]) =>
    make("span", {}, make("bdi", {}, name), " ", make("b", {}, String(total))),
  );
  byId("totals").replaceChildren(...(totals.length > 1 ? totals : []));
}

/** @param {Game | null} game */
function showPrompt(game) {
  byId("round").textContent = game ? `${game.setup.demo ? "Demo · " : ""}${game.board.stage}` : "";
  setText(byId("headline"), game?.board.headline ?? "Real dice, without the pencil");
  setText(
    byId("instruction"),
    game?.board.instruction ?? "Point the camera down at the table, where the dice will land.",
  );
  byId("first-game").hidden = !!game && !game.finished;
  redraw(byId("beside-prompt"), ...((game && viewOf(game).besidePrompt?.(game)) ?? []));
}

/**
 * @param {string} id
 * @param {string[]} lines
 */
function showList(id, lines) {
  byId(id).replaceChildren(...[...new Set(lines)].map((line) => make("li", {}, line)));
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
  dialog.onclose = () => dialog.querySelector(".error")?.replaceChildren();
}
guardTaps();
byId("open-timeline").onclick = () => openTimeline(latestGame()?.id ?? 0);
byId("open-past-games").onclick = openPastGames;
byId("open-fairness").onclick = openFairness;
byId("open-phones").onclick = openPhones;
byId("menu").onclick = () => byId("menu").hidePopover();
byId("open-new-game").onclick = byId("first-game").onclick = () => openNewGame(latestGame());
setUpCameraChoice(() => (latestGame()?.setup.demo ?? true) && openNewGame(null));
setUpZones(latestGame);
follow(show, showPicture);
resumeBrowserCamera();
