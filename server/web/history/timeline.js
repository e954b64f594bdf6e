// Drawing the timeline: each move, its evidence, and why a score is what it is.

import { guardChanges } from "../common/confirm.js";
import { closeDialog } from "../common/dialog.js";
import { button, buttons, div, make, note } from "../common/dom.js";
import { whenDrawn } from "../common/patch.js";
import { _, scoreLine, when } from "../common/words.js";
import { coloursOf, tinted } from "../players/colours.js";
import { openDialog, playersOf, store } from "../state.js";
import {
  add,
  browse,
  browsing,
  catchUp,
  fillIn,
  insert,
  inTurn,
  listed,
  revertAmendment,
  step,
  unsaved,
  whoseTurn,
} from "./browsing.js";
import { draftPanel } from "./draft.js";
import { evidence } from "./evidence.js";
import { handoverEditor } from "./handover.js";
import { moveEditor } from "./move-editor.js";

/**
 * @import { Moment, Timeline } from "../schema.js"
 * @import { Browsing } from "./browsing.js"
 */

export function setUpTimeline() {
  store.watch(["game"], () => inTurn(catchUp));
  addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
}

/** Opens it if need be, and brings what has just been chosen into view. */
export function showTimeline() {
  const { element } = openDialog("timeline", "wide", () => view(browsing()));
  guardChanges(element, unsaved);
  element.onkeydown = ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && target instanceof HTMLButtonElement && !target.closest(".editor")) step(by);
  };
  whenDrawn(() => {
    const { editing, changes } = browsing();
    scrollToChosen(element.querySelector(".moments"));
    if (!editing && changes.length) element.scrollTop = 0;
    const first = element.querySelector(".editor button");
    if (first instanceof HTMLElement) first.focus();
  });
}

/** @type {(browsing: Browsing) => [string, ...(Node | false)[]]} */
function view({ timeline, changes, chosen, saved = false, editing }) {
  const moment = timeline.moments.find(({ id }) => id === chosen) ?? timeline.moments.at(-1);
  const addLast = button(_("Add a move at the end"), () => insert(timeline.blanks, null));
  return [
    timeline.title,
    !!timeline.notice && make("p", { className: "draft" }, timeline.notice),
    changes.length > 0 ? draftPanel(timeline) : lastAmendment(timeline, saved),
    reason(),
    div(
      "columns",
      div("stack", ...details(moment, Boolean(editing))),
      editing
        ? editor(editing)
        : div("stack", div("moments", ...rounds(listed(timeline))), buttons(addLast)),
    ),
  ];
}

/** @param {Element | null} list which alone scrolls, and not the dialog round it */
function scrollToChosen(list) {
  const top = list?.querySelector("[aria-current=true]")?.parentElement?.offsetTop ?? 0;
  if (list && (top <= list.scrollTop || top >= list.scrollTop + list.clientHeight - 60))
    list.scrollTop = top - list.clientHeight / 2;
}

/**
 * @param {Timeline} timeline
 * @param {boolean} saved
 */
function lastAmendment({ undoes_amendment, redoes_amendment }, saved) {
  if (!saved && !undoes_amendment && !redoes_amendment) return false;
  const undone = redoes_amendment
    ? _("Some changes were taken back.")
    : _("Moves in this game were changed.");
  return make(
    "section",
    { className: "reason buttons", ariaLabel: _("The last changes") },
    make("p", { role: "status" }, saved ? _("Your changes are saved.") : undone),
    undoes_amendment && button(_("Undo the changes"), () => revertAmendment("undo")),
    redoes_amendment && button(_("Redo the changes"), () => revertAmendment("redo")),
  );
}

function reason() {
  const { timeline, score } = browsing();
  const why = timeline.reasons[score?.name ?? ""];
  if (!why) return false;
  const offer = score?.offer;
  const take = async () => (await offer?.take()) && closeDialog("timeline");
  return make(
    "section",
    { className: "reason stack", ariaLabel: _("Why") },
    make("h3", {}, why.title),
    make("p", {}, `${why.rule} ${why.sum}`),
    !!offer && buttons(button(offer.label, take, { className: "primary" })),
  );
}

/**
 * Each run of moments that agree on the key.
 * @param {Moment[]} moments
 * @param {"round" | "turn"} key
 */
function runs(moments, key) {
  const starts = [...moments.keys()].filter((at) => moments[at][key] !== moments[at - 1]?.[key]);
  return starts.map((start, n) => moments.slice(start, starts[n + 1]));
}

/** @param {Moment[]} moments */
function rounds(moments) {
  const { game } = store.state;
  const live = game?.id === browsing().timeline.game ? game : null;
  /** @param {Moment[]} own */
  function turn(own) {
    const { player } = own[own.length - 1];
    const group = div("turn", make("h4", {}, player), make("ol", {}, ...own.map(row)));
    return live ? tinted(group, coloursOf(live)[playersOf(live).indexOf(player)]) : group;
  }
  return runs(moments, "round").map((own) =>
    make(
      "div",
      {},
      make("h3", {}, _("Round {round}", { round: own[0].round })),
      ...runs(own, "turn").map(turn),
    ),
  );
}

/** @param {Moment} moment */
function row({ id, text, stands, misfit, changed }) {
  const said = stands
    ? changed
      ? _("{text} (changed)", { text })
      : text
    : _("{text} (removed)", { text });
  const label = misfit ? `✕ ${said}` : said;
  const properties = {
    ariaCurrent: String(id === browsing().chosen),
    className: stands ? "" : "removed",
  };
  return make(
    "li",
    {},
    button(label, () => browse({ chosen: id }), properties),
  );
}

/**
 * @param {Moment | undefined} moment
 * @param {boolean} editing
 */
function details(moment, editing) {
  if (!moment) return [note(_("Nothing has been played yet."))];
  const { id, text, move, stands, totals, versions, blanks } = moment;
  const mayGive = !browsing().changes.length && Object.keys(totals).length > 1;
  const usual = buttons(
    button(_("Previous"), () => step(-1)),
    button(_("Next"), () => step(1)),
    stands && Object.keys(move).length > 1 && button(_("Change"), () => fillIn("amend", move, id)),
    stands && button(_("Insert before"), () => insert(blanks, id)),
    stands && button(_("Remove"), () => add({ action: "retract", target: id })),
    mayGive &&
      button(_("Another player's turn…"), () =>
        browse(whoseTurn(browsing().timeline, moment.turn)),
      ),
  );
  const history = versions.map(({ text, by, written, undone }) => {
    if (!written) return make("li", {}, _("{text}: by {by}, not saved yet", { text, by }));
    const values = { text, by, when: when(written) };
    const line = undone
      ? _("{text}: by {by}, {when} (undone)", values)
      : _("{text}: by {by}, {when}", values);
    return make("li", {}, line);
  });
  return [
    make("h3", { className: "moment", ariaLive: "polite" }, text),
    !editing && usual,
    ...evidence(browsing().timeline, moment),
    make("ul", { className: "versions note", ariaLabel: _("On record") }, ...history),
    note(_("Scores after this: {scores}", { scores: scoreLine(totals) })),
  ];
}

/** @param {NonNullable<Browsing["editing"]>} editing */
function editor(editing) {
  if ("handover" in editing) return handoverEditor();
  const { action, target } = editing;
  if ("move" in editing)
    return moveEditor(editing.move, () => add({ action, move: editing.move, target }));
  const kinds = Object.entries(editing.blanks).map(([label, move]) =>
    button(_(label), () => fillIn(action, move, target)),
  );
  return div(
    "editor",
    buttons(
      ...kinds,
      button(_("Cancel"), () => browse({})),
    ),
  );
}
