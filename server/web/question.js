// The referee's oldest open question, with the picture that it is about.

import { post } from "./api.js";
import { button, byId, diceRow, dieButton, setText } from "./dom.js";
import { redraw } from "./redraw.js";
import { spendTap } from "./taps.js";

/** @import { Choice, Game, Question } from "./types.js" */

let shown = "";

/** @param {Game | null} game */
export function showQuestion(game) {
  const [question, ...more] = game?.questions ?? [];
  byId("question").hidden = !question;
  byId("more-questions").textContent = more.length ? `${more.length} more to come` : "";
  // Play goes on meanwhile, and must not make the picture load again.
  const before = shown;
  shown = JSON.stringify([game?.id, question]);
  if (!game || !question || shown === before) return;
  setText(byId("question-text"), question.text);
  redraw(byId("answers"), ...answers(game, question));
  showEvidence(game, question);
}

/**
 * Choices that differ only in a face are a row of dice.
 * @param {Game} game
 * @param {Question} question
 */
function answers(game, { id, choices }) {
  /** @param {Choice} choice */
  const answer = (choice) => () => {
    spendTap();
    post("game/answers", { game: game.id, question: id, choice });
  };
  return [...new Set(choices.map(({ label }) => label))].map((label, at) => {
    const alike = choices.filter((choice) => choice.label === label);
    if (alike.length === 1)
      return button(label, answer(alike[0]), { className: at ? "" : "primary" });
    const dice = alike.map((c) => dieButton(c.face ?? 0, `${label} ${c.face}`, answer(c)));
    return diceRow(label, dice);
  });
}

/**
 * @param {Game} game
 * @param {Question} question
 */
function showEvidence(game, { id, has_picture, die }) {
  byId("evidence").hidden = !has_picture;
  if (!has_picture) return;
  const picture = byId("evidence-picture", HTMLImageElement);
  const query = new URLSearchParams({ question: id, at: `${game.id}-${game.revision}` });
  picture.src = `api/game/question-picture?${query}`;
  // A die in doubt is brought to the middle, at a third of the width.
  const [x, y] = die?.centre_xy ?? [0.5, 0.5];
  const zoom = die ? 0.3 / die.size : 1;
  picture.style.transform = `scale(${zoom}) translate(${50 - x * 100}%, ${50 - y * 100}%)`;
  byId("evidence").classList.toggle("marked", Boolean(die));
}
