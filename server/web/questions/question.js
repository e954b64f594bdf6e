// The referee's question, with the picture that it is about.

import { post } from "../common/api.js";
import { button, buttons, div, make, note } from "../common/dom.js";
import { spendTap } from "../common/taps.js";
import { _, scoreLine } from "../common/words.js";
import { diceRow, dieButton } from "../dice/dice.js";
import { sayIfKept } from "../dice/teaching.js";
import { openTimeline } from "../history/browsing.js";
import { closeView } from "../picture/shot.js";
import { store } from "../state.js";
import { byHand } from "../turn/entry.js";

/** @import { ChoiceOutput, GameView, QuestionView } from "../schema.js" */

/** @param {GameView} game */
export function openQuestion(game) {
  const [question] = game.questions;
  const keyed = game.finished || !byHand() || store.state.answering; // or else digits are dice
  return (
    !!question &&
    make("div", { id: "question", role: "alert" }, questionView(game, question, { keyed }))
  );
}

/**
 * @param {GameView} game
 * @param {QuestionView} question
 * @param {{keyed?: boolean, onAnswered?: () => void}} [how]
 */
export function questionView(game, question, { keyed = true, onAnswered } = {}) {
  const { id, dice, step } = question;
  const choices = asFirstOffered(question);
  const src = `api/game/question-picture?game=${game.id}&question=${id}&at=${game.revision}`;
  // Play goes on while a question waits, and only a new one may make its picture load again.
  const topic = JSON.stringify([game.id, question, game.finished && game.revision]);

  /** @param {ChoiceOutput} choice */
  async function answer(choice) {
    // A key that has waited for a save was not meant for a question that has come since.
    if (store.state.replayed instanceof KeyboardEvent) return;
    spendTap();
    if (!(await post("game/answers", { game: game.id, question: id, choice }))) return;
    onAnswered?.();
    if (choice.face) sayIfKept(game.id);
  }
  /** @param {ChoiceOutput} choice */
  function keys(choice) {
    const digit = keyOf(choice, choices);
    if (digit === undefined) return {};
    return keyed ? { ariaKeyShortcuts: `${digit}` } : { dataset: { keys: `? ${digit}` } };
  }
  // No face of a die that nobody saw is likelier than another.
  const offered = choices.filter(({ likely }) => likely || question.unseen);
  const others = choices.filter((choice) => !offered.includes(choice));
  // After two mishaps at once, what happened may be none of the choices.
  const timeline = (/** @type {string} */ label) =>
    button(label, () => openTimeline(game.id, { step }));
  const accept = async () =>
    (await post(`games/${game.id}/accept`, { revision: game.revision })) && onAnswered?.();

  return make(
    "div",
    { key: topic, className: "question" },
    question.has_picture && closeView(src, dice, topic),
    make("p", { className: "asked" }, asked(question)),
    div("answers", ...answers(offered, answer, keys, question.choices[0])),
    buttons(
      others.length > 0 &&
        make(
          "details",
          {},
          make("summary", {}, _("Something else…")),
          div("answers", ...answers(others, answer, keys), timeline(_("Timeline"))),
        ),
      !others.length && !question.unseen && timeline(_("Something else…")),
      game.finished && button(_("Accept as it stands"), accept),
    ),
    game.finished && game.doubts.some(({ unseen }) => unseen) && note(ifAccepted(game)),
  );
}

/** The labels of each question's likely choices, in the order that they came. */
const offers = /** @type {Map<string, string[]>} */ (new Map());

/**
 * Play goes on, and may make another choice the likeliest. Each keeps its place and its key.
 * @param {QuestionView} question
 */
function asFirstOffered({ id, text, choices }) {
  if (choices.some(({ face }) => face)) return choices;
  const [likely, topic] = [choices.filter(({ likely }) => likely), `${id} ${text}`];
  const order = [...new Set([...(offers.get(topic) ?? []), ...likely.map(({ label }) => label)])];
  offers.set(topic, order);
  likely.sort((a, b) => order.indexOf(a.label) - order.indexOf(b.label));
  return [...likely, ...choices.filter(({ likely }) => !likely)];
}

/** @param {QuestionView} question */
const asked = ({ text, past, round }) =>
  past ? _("Back in round {round}: {text}", { round, text }) : text;

/** @param {GameView} game */
const ifAccepted = ({ if_accepted }) =>
  if_accepted
    ? _("If you accept, an unseen die counts as the worst for whoever threw it: {scores}.", {
        scores: scoreLine(if_accepted),
      })
    : _("If you accept, an unseen die counts as the worst for whoever threw it.");

/**
 * Of a die, its face. Other likely choices are numbered.
 * @param {ChoiceOutput} choice
 * @param {ChoiceOutput[]} choices
 */
function keyOf(choice, choices) {
  if (choices.some(({ face }) => face)) return choice.face ?? 0;
  return choice.likely ? choices.indexOf(choice) + 1 : undefined;
}

/**
 * The first says its face in its own words.
 * @param {ChoiceOutput} choice
 * @param {number} at
 */
const named = ({ label, face }, at) => (face && at ? `${label} ${face}` : label);

/**
 * Faces that nothing speaks for go in a row.
 * @param {ChoiceOutput[]} choices
 * @param {(choice: ChoiceOutput) => unknown} answer
 * @param {(choice: ChoiceOutput) => object} keys
 * @param {ChoiceOutput} [safest]
 */
function answers(choices, answer, keys, safest) {
  const faces = choices.filter(({ face, likely }) => face && !likely);
  const dice = faces.map((choice) => {
    const { label, face, outcome = "" } = choice;
    const names = { ariaDescription: outcome || null, ...keys(choice) };
    const die = dieButton(face ?? 0, `${label} ${face}`, () => answer(choice), names);
    return div("face", die, !!outcome && make("small", {}, outcome));
  });
  const large = choices
    .filter((choice) => !faces.includes(choice))
    .map((choice, at) => {
      const [label, { outcome = "", likely }] = [named(choice, at), choice];
      const className = likely && choice === safest ? "primary" : "";
      const names = { ariaLabel: label, ariaDescription: outcome || null, ...keys(choice) };
      return make(
        "button",
        { type: "button", className, onclick: () => answer(choice), ...names },
        make("span", {}, label, !!outcome && make("small", {}, outcome)),
      );
    });
  return [dice.length > 0 && diceRow(faces[0].label, dice, "faces"), ...large];
}

/**
 * The question and then its likely choices, each with its key and what it would score.
 * @param {QuestionView} question
 */
export function spoken(question) {
  const choices = asFirstOffered(question);
  const said = choices
    .filter(({ likely }) => likely && !question.unseen)
    .map((choice, at) => {
      const words = `${keyOf(choice, choices)}: ${named(choice, at)}`;
      return choice.outcome ? `${words} (${choice.outcome}).` : `${words}.`;
    });
  return [asked(question), ...said].join(" ");
}
