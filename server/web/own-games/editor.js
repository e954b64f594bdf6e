// Changing a game's rules, and saving them as one of the family's own.

import { request } from "../common/api.js";
import { guardChanges } from "../common/confirm.js";
import { openDialog } from "../common/dialog.js";
import { button, buttons, div, form, note } from "../common/dom.js";
import { kept } from "../common/patch.js";
import { _ } from "../common/words.js";
import { sections } from "./sections.js";
import { trial } from "./trying.js";

/** @import { Part } from "./inputs.js" */

/**
 * @param {import("../schema.js").Editable} draft a copy, unless it has a `version`
 * @param {(name: string) => unknown} saved
 */
export function openEditor({ name, version, definition }, saved) {
  const dice = trial(() => tidied(definition));
  let [unsaved, saving] = [false, false];

  function changed() {
    unsaved = true;
    dialog.refresh();
    dice.judge();
  }

  async function save() {
    if (saving || !dialog.element.querySelector("form")?.reportValidity()) return;
    saving = true;
    const body = { definition: tidied(definition) };
    const game = await (version
      ? request("PUT", `own-games/${encodeURIComponent(name)}`, { ...body, version })
      : request("POST", "own-games", body));
    saving = false;
    if (!game) return;
    dialog.close();
    saved(game.name);
  }

  const dialog = openDialog("rules-editor", "wide", () => [
    version ? _("Change {title}", { title: definition.title }) : _("Your own rules"),
    !!version && note(_("Games that have been started keep the rules that they began with.")),
    div(
      "columns",
      // Enter only ends what is being typed.
      form({ onchange: changed }, () => {}, ...sections(definition, changed)),
      kept(dice, () => dice.element),
    ),
    buttons(
      button(_("Save"), save, { className: "primary" }),
      button(_("Try some dice"), () => dice.element.scrollIntoView(), { className: "to-trial" }),
    ),
  ]);
  dialog.element.addEventListener("invalid", reveal, true);
  guardChanges(dialog.element, () => unsaved);
}

/**
 * Without what refers to a row that has been removed.
 * @param {Part} rules
 * @returns {Part}
 */
function tidied(rules) {
  /**
   * @param {string} place such as "boxes.chance.points"
   * @returns {boolean}
   */
  function remains(place) {
    const [key, name] = place.split(".");
    if (key === "joker") return exists(rules.joker?.box);
    return !name || !Array.isArray(rules[key]) || rules[key].some((row) => row.name === name);
  }
  const exists = (/** @type {string} */ box) => !!box && remains(`boxes.${box}`);
  const asked = rules.rules.filter((/** @type {Part} */ rule) => {
    const changes = [rule, ...Object.values(rule.choices)].map(({ values }) => Object.keys(values));
    return [...rule.sets, ...changes.flat()].every(remains);
  });
  if (!rules.boxes) return { ...rules, rules: asked };
  const bonuses = rules.bonuses.map((/** @type {Part} */ bonus) =>
    bonus.boxes.some(exists) ? { ...bonus, boxes: bonus.boxes.filter(exists) } : bonus,
  );
  return { ...rules, rules: asked, bonuses, joker: exists(rules.joker?.box) ? rules.joker : null };
}

/**
 * A field that is folded away could not show what is wrong with it.
 * @param {Event} event
 */
function reveal(event) {
  for (const fold of event.composedPath()) if (fold instanceof HTMLDetailsElement) fold.open = true;
}
