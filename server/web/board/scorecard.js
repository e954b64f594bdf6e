// The full scorecards, in any game.

import { div, make, ON_SHOW } from "../common/dom.js";
import { _ } from "../common/words.js";
import { coloursOf, tinted } from "../players/colours.js";
import { overruling } from "../players/overrule.js";
import { doubtMark } from "../questions/doubts.js";
import { openDialog, viewOf } from "../state.js";

/** @import { GameView } from "../schema.js" */

/** @param {number} [seat] of a player who was tapped, and may be overruled about */
export function openScorecards(seat) {
  const overrule = seat === undefined ? null : overruling(seat, () => dialog.close());
  const dialog = openDialog(
    "scorecard",
    "in-game wide",
    ({ game }) => !!game && [_("Scorecard"), overrule?.(game) ?? false, ...scorecards(game)],
  );
}

/** @param {GameView} game */
export function scorecards(game) {
  const printout = { href: `api/games/${game.id}/exports/scorecard`, target: "_blank" };
  const cards = game.seats.map((_, seat) => scorecard(game, seat));
  return [
    div("buttons links", make("a", printout, _("Print"))),
    make("div", { className: "scorecards", ...ON_SHOW }, ...cards),
  ];
}

/**
 * @param {GameView} game
 * @param {number} seat
 */
function scorecard(game, seat) {
  const { name, total, left, adjustments } = game.seats[seat];
  const won = game.provisional ? _("provisional winner") : _("winner");
  const remark = left ? _("has left") : game.winners.includes(name) && won;
  const heading = make(
    "h3",
    {},
    make("bdi", { className: "player" }, name),
    remark && make("small", {}, remark),
    make("span", { className: "total" }, String(total)),
    doubtMark(game, seat),
  );
  const card = make(
    "article",
    { className: "card" },
    heading,
    ...viewOf(game).scorecard(game, seat),
    ...adjustments.map((points) =>
      make("p", {}, _("Adjusted: {points}", { points: `${points > 0 ? "+" : ""}${points}` })),
    ),
  );
  return tinted(card, coloursOf(game)[seat]);
}
