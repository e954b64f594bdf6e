// Calling the game aloud, so that nobody has to watch the screen, and cheering it.

import { byId, make } from "../common/dom.js";
import { kept } from "../common/patch.js";
import { dieFace } from "../dice/dice.js";
import { coloursOf, tinted } from "../players/colours.js";
import { spoken } from "../questions/question.js";
import { mount, store, viewOf } from "../state.js";
import { say } from "./voice.js";

/**
 * @import { GameView } from "../schema.js"
 * @import { Display } from "../state.js"
 */

const CELEBRATION_MS = 2600;

export function setUpCalls() {
  store.watch(["game"], ({ game }, before) => game && before.game && callOut(game, before.game));
  mount(byId("calls"), ({ called, celebration }) => [
    make("p", { className: "unseen", role: "status" }, called),
    !!celebration && kept(celebration, () => confetti(celebration)),
  ]);
}

/** @param {GameView} game */
function warnings(game) {
  const notice = viewOf(game).notice?.(game) ?? "";
  return [...new Set([...Object.values(game.board.marks), notice])];
}

/**
 * Each once, though its round passes or its choices change while it waits.
 * @type {(game: GameView, before: GameView) => string[]}
 */
const newQuestions = (game, before) =>
  game.questions
    .filter(({ id, text }) => !before.questions.some((q) => q.id === id && q.text === text))
    .map(spoken);

/** @type {(game: GameView, before: GameView) => void} */
function callOut(game, before) {
  const sameGame = game.id === before.id;
  const news = !sameGame || game.revision !== before.revision;
  const asked = newQuestions(game, before);
  const called = [
    ...(sameGame ? [] : [`${game.board.headline}. ${game.board.instruction}.`]),
    ...(news ? game.calls : []),
    ...warnings(game).filter((text) => text && !warnings(before).includes(text)),
    ...asked,
  ].join(" ");
  // Whoever has played on needs to see the dice.
  if (news && game.undoes?.source !== "camera") store.set({ celebration: null });
  if (!called) return;
  store.set({ called });
  say(called);
  if (!news || !sameGame || !game.cheers.length || asked.length) return; // nor over a question
  const seat = game.finished ? game.seats.findIndex(({ place }) => place === 1) : before.seat;
  store.flash(
    "celebration",
    { cheers: game.cheers, colour: coloursOf(game)[seat] },
    CELEBRATION_MS,
  );
}

/**
 * A moment of joy, which covers nothing for long and takes no taps.
 * @param {NonNullable<Display["celebration"]>} celebration
 */
function confetti({ cheers, colour }) {
  const falling = Array.from({ length: 28 }, (_, n) => {
    const die = dieFace(1 + (n % 6));
    die.style.cssText = `left: ${Math.random() * 96}%; --turn: ${Math.random() * 4 - 2}turn;
      animation-delay: ${Math.random()}s; background: hsl(${n * 47} 85% 75%)`;
    return die;
  });
  const properties = { className: "celebration", ariaHidden: "true" };
  return tinted(make("div", properties, ...falling, make("p", {}, cheers.join(" "))), colour);
}
