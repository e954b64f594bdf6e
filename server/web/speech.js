// Calling the game aloud, so that nobody has to watch the screen.

import { celebrate } from "./celebration.js";
import { byId } from "./dom.js";
import { setting } from "./settings.js";

/** @import { Game } from "./types.js" */

const voiceOn = setting("voice", "the voice", true, () => window.speechSynthesis?.cancel());

/** @type {Game | null} */
let last = null;

/** @param {Game} game */
function warnings(game) {
  const asked = game.questions.slice(0, 1).map(({ text }) => text);
  return [...new Set([...Object.values(game.board.marks), game.board.notice ?? "", ...asked])];
}

/** @param {Game | null} game */
export function callOut(game) {
  const before = last;
  last = game;
  if (!game || !before) return;
  const news = game.id !== before.id || game.revision !== before.revision;
  const lines = [
    ...(game.id === before.id ? [] : [`${game.board.headline}. ${game.board.instruction}.`]),
    ...(news ? game.calls : []),
    ...warnings(game).filter((text) => text && !warnings(before).includes(text)),
  ];
  if (!lines.length) return;
  if (news && game.id === before.id) celebrate(game.calls.filter((call) => call.endsWith("!")));
  byId("calls").textContent = lines.join(" "); // for screen readers
  // Other voices send the words to a server, and so may the default one.
  const voices = window.speechSynthesis?.getVoices().filter((voice) => voice.localService);
  if (!voiceOn() || !voices?.length) return;
  if (speechSynthesis.pending) speechSynthesis.cancel(); // fallen behind the table
  const utterance = new SpeechSynthesisUtterance(lines.join(" "));
  utterance.voice = voices.find(({ lang }) => lang.startsWith("en")) ?? voices[0];
  utterance.lang = "en";
  speechSynthesis.speak(utterance);
}

window.speechSynthesis?.getVoices(); // some browsers load them only once asked
