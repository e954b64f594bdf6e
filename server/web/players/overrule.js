// Overruling the game about one player: that it is their turn, or that they have other points.

import { button, buttons, form, inputIn, make, note, PLAYS } from "../common/dom.js";
import { _ } from "../common/words.js";
import { openTimeline } from "../history/browsing.js";
import { editorFor, playersOf } from "../state.js";

/** @import { GameView } from "../schema.js" */

const LIMITS = { min: "1", max: "999999", required: true };

/**
 * @param {number} seat
 * @param {() => void} done
 * @returns {(game: GameView) => Node} the view, whose changes are for the game as it is now
 */
export function overruling(seat, done) {
  const [edit, editTurn] = [editorFor(playersOf), editorFor(({ seat }) => seat)];
  return (game) => {
    const { name: player, left } = game.seats[seat] ?? game.seats[0];
    const up = async () => (await editTurn("moves", { move: { kind: "up", player } })) && done();
    const astray = game.doubts.findLast(({ seats }) => seats.length > 1)?.turn ?? Infinity;
    const mend = async () => (await openTimeline(game.id, { astray })) && done();

    /** @type {(form: HTMLFormElement, event: SubmitEvent) => Promise<void>} */
    async function adjust(form, { submitter }) {
      const points = inputIn(form).valueAsNumber * (submitter?.matches("[name=less]") ? -1 : 1);
      if (await edit("moves", { move: { kind: "adjust", points, player } })) done();
    }

    const mayBeUp = !game.finished && !left && seat !== game.seat;
    return make(
      "section",
      {
        className: "stack",
        ariaLabel: _("Change {name}'s turn or points", { name: player }),
        ...PLAYS,
      },
      mayBeUp &&
        buttons(button(_("It is {name}'s turn", { name: player }), up, { className: "primary" })),
      mayBeUp &&
        game.mid_turn &&
        note(_("That would drop {name}'s unfinished turn.", { name: playersOf(game)[game.seat] })),
      game.begun &&
        game.seats.length > 1 &&
        buttons(button(_("Earlier turns went to the wrong players…"), mend)),
      form(
        {},
        adjust,
        buttons(
          make("input", {
            type: "number",
            ...LIMITS,
            placeholder: _("Points"),
            ariaLabel: _("Points for {name}", { name: player }),
          }),
          make("button", {}, _("Add to {name}", { name: player })),
          make("button", { name: "less" }, _("Take from {name}", { name: player })),
        ),
      ),
    );
  };
}
