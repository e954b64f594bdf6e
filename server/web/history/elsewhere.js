// This screen's amendments to games that are not on the table, and their place in Undo's order.

import { get, post } from "../common/api.js";
import { spendTap } from "../common/taps.js";
import { _ } from "../common/words.js";
import { store } from "../state.js";

/** @import { Timeline } from "../schema.js" */

/**
 * @typedef {"undo" | "redo"} Way
 * @typedef {Record<Way, Amendment[]> & {said: string}} Elsewhere
 */

/**
 * @typedef {object} Amendment
 * @property {number} game
 * @property {number} revision that game's latest
 * @property {string} title
 * @property {number} at when it was last made or taken back
 * @property {number} after the revision of the game on the table at that time
 */

const SAID_MS = 10_000;

export const announceRevert = () => store.flash("justReverted", {}, SAID_MS);

/** @type {(name: string, value: unknown) => unknown} a page's clock starts again with a reload */
const timeless = (name, value) => (name === "at" ? 0 : value);

/** @param {Partial<Elsewhere>} change */
function update(change) {
  const elsewhere = { ...store.state.elsewhere, ...change };
  store.set({ elsewhere });
  if (store.state.game)
    sessionStorage.setItem(key(store.state.game), JSON.stringify(elsewhere, timeless));
}

/**
 * Under which a reload finds them again.
 * @param {{id: number}} live
 */
const key = (live) => `amendments-beside-${live.id}`;

export function setUpElsewhere() {
  const none = { undo: [], redo: [], said: "" };
  store.watch(["game"], ({ game }, { game: before }) => {
    if (game && !before)
      update({ ...none, ...JSON.parse(sessionStorage.getItem(key(game)) ?? "{}"), said: "" });
    else if (game?.id !== before?.id) update(none);
    else if (game && game.revision !== before?.revision)
      update(game.reverted?.revision === game.revision ? { said: "" } : { redo: [], said: "" });
  });
}

/**
 * The amendment that a button means, unless the game on the table has a later change for it.
 * @param {Way} way
 */
export function nextElsewhere(way) {
  const { game, elsewhere } = store.state;
  const last = elsewhere[way].at(-1);
  const own = way === "undo" ? game?.undoes?.revision : game?.redoes && game.revision;
  return last && (own || 0) <= last.after ? last : undefined;
}

/**
 * @param {"save" | Way} what has just been done to an amendment
 * @param {Timeline} timeline as that left it
 */
export function noteAmendment(what, { game, revision, title, reverted }) {
  const { game: live, elsewhere, amendmentsSaved } = store.state;
  store.set({ amendmentsSaved: amendmentsSaved + 1 }); // for the dialogs that show that game
  if (game === live?.id) return;
  const [undo, redo] = [elsewhere.undo, what === "save" ? [] : elsewhere.redo].map((list) =>
    list.map((other) => (other.game === game ? { ...other, revision } : other)),
  );
  const [from, to] = what === "undo" ? [undo, redo] : [redo, undo];
  const place = from.findLastIndex((other) => other.game === game);
  if (place >= 0) from.splice(place, 1);
  to.push({ game, revision, title, at: performance.now(), after: live?.revision ?? 0 });
  const said =
    what === "undo"
      ? _("Took back {reverted} in the past game of {title}.", { reverted, title })
      : _("Put back {reverted} in the past game of {title}.", { reverted, title });
  update({ undo, redo, said: reverted && said });
  if (reverted) announceRevert();
}

/**
 * @param {Way} way
 * @param {{game: number, revision: number}} seen
 * @returns {Promise<Timeline | null>}
 */
export async function revert(way, { game, revision }) {
  spendTap();
  const timeline = await post(`games/${game}/${way}`, { revision });
  if (timeline) noteAmendment(way, timeline);
  else if (await get("state")) {
    // Refused, and not just lost: the game was changed or deleted, and must not block the buttons.
    const others = (/** @type {Way} */ list) =>
      store.state.elsewhere[list].filter((other) => other.game !== game);
    update({ undo: others("undo"), redo: others("redo") });
  }
  return timeline;
}
