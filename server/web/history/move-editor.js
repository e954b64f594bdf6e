// A form for any move of any game, drawn from the fields that the move has.

import { diceEditor } from "../dice-editor.js";
import { button, buttons, make } from "../dom.js";

/** @import { Move } from "./types.js" */

/**
 * @param {Move} original
 * @param {string[]} players
 * @param {(move: Move | null) => void} finish with null if it is cancelled
 */
export function moveEditor(original, players, finish) {
  const move = structuredClone(original);
  /** @type {Record<string, [string, string[]?]>} */
  const fields = {
    slot: ["Card", [..."ABCD"]],
    player: ["Player", players],
    round: ["Round"],
    face: ["Box worth"],
    points: ["Points"],
  };

  /** @param {string} name */
  function field(name) {
    const [label, options] = fields[name];
    const input = options
      ? make("select", {}, ...options.map((option) => new Option(option, option)))
      : make("input", {
          type: "number",
          min: "0",
          max: "99",
          required: name !== "points" || move.kind === "points",
        });
    input.value = move[name] ?? "";
    input.onchange = () => {
      move[name] = options ? input.value : input.value ? Number(input.value) : null;
    };
    return make("label", { className: "check" }, label, input);
  }

  function done() {
    if ([...editor.querySelectorAll("input")].every((input) => input.reportValidity()))
      finish(move);
  }

  const editor = make(
    "div",
    { className: "stack editor" },
    buttons(...Object.keys(fields).flatMap((name) => (name in move ? [field(name)] : []))),
    "faces" in move && diceEditor(move.faces),
    buttons(
      button("Show the effect", done, { className: "primary" }),
      button("Cancel", () => finish(null)),
    ),
  );
  return editor;
}
