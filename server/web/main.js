// Starts the game display.

import { setUpBoard } from "./board/board.js";
import { setUpCalls } from "./calls/calls.js";
import { setUpVoice } from "./calls/voice.js";
import { followRecording, recordingNotice } from "./camera/recording.js";
import { becomeCameraIfInvited, setUpCamera } from "./camera/setup.js";
import { setUpZones } from "./camera/zones.js";
import { complain, problemNotice } from "./common/complaints.js";
import { closeGameDialogs } from "./common/dialog.js";
import { byId } from "./common/dom.js";
import { follow } from "./common/live.js";
import { holdPatchesDuringTaps } from "./common/patch.js";
import { setUpSaves } from "./common/saves.js";
import { guardTaps } from "./common/taps.js";
import { setUpTypeAhead } from "./common/type-ahead.js";
import { askIfIconDue, iconOffer } from "./computer/computer.js";
import { loadGames } from "./games/index.js";
import { setUpHeader } from "./header/header.js";
import { setUpPastGames } from "./history/past-games.js";
import { setUpPastScores } from "./history/past-scores.js";
import { setUpTimeline } from "./history/timeline.js";
import { setUpPicture, showPicture } from "./picture/picture.js";
import { setUpJoining } from "./players/joining.js";
import { setUpSecondThoughts } from "./questions/second-thoughts.js";
import { wakeLock } from "./settings/awake.js";
import { setUpLanguage } from "./settings/language.js";
import { setUpSettings } from "./settings/settings.js";
import { setUpTheme } from "./settings/theme.js";
import { INITIAL, mount, store } from "./state.js";
import { setUpCoach } from "./turn/coach.js";
import { setUpEntry } from "./turn/entry.js";
import { setUpKeys } from "./turn/keys.js";
import { setUpUndo } from "./turn/undo.js";
import { setUpWelcome } from "./welcome/welcome.js";

async function start() {
  store.set(INITIAL);
  mount(byId("notices"), (state) => [problemNotice(), iconOffer(state), recordingNotice(state)]);
  await loadGames();

  setUpSaves();
  setUpTypeAhead();
  guardTaps();
  holdPatchesDuringTaps();
  store.watch(["game"], ({ game }, before) => {
    if (game?.id === before.game?.id) return;
    closeGameDialogs();
    if (before.game) complain("");
  });

  setUpLanguage();
  setUpTheme();
  setUpSettings();
  setUpWelcome();
  setUpSecondThoughts();
  setUpCamera();
  followRecording();
  setUpZones();
  setUpPicture();
  setUpEntry();
  setUpKeys();
  setUpJoining();
  setUpCoach();
  setUpUndo();
  setUpPastGames();
  setUpPastScores();
  setUpTimeline();
  setUpVoice();
  setUpCalls();
  setUpHeader();
  askIfIconDue();
  setUpBoard();

  const stayAwake = wakeLock();
  store.watch(["game", "camera"], ({ game, camera }) =>
    stayAwake(Boolean(game && !game.finished) || camera.choice === "browser"),
  );

  follow(store.set, showPicture, closeGameDialogs);
  becomeCameraIfInvited();
}

start();
