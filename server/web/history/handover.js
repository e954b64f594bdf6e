// Giving the turn on show in the timeline to another player.

import { request } from "../common/api.js";
import { button, buttons, div, make, note } from "../common/dom.js";
import { _ } from "../common/words.js";
import { add, browse, browsing, listed, whoseTurn } from "./browsing.js";

export function handoverEditor() {
  const { timeline, chosen } = browsing();
  const moments = listed(timeline);
  const { turn, player, round } = moments.find(({ id }) => id === chosen) ?? moments[0];
  /**
   * @param {string} to
   * @param {{onwards?: boolean, swap?: boolean}} [how]
   */
  const give = (to, how) => async () => {
    const body = { turn, player: to, ...how };
    const changes = await request("POST", `games/${timeline.game}/handover`, body);
    if (changes) add(...changes);
  };
  const next = moments.find((moment) => moment.played && moment.turn > turn)?.player;
  const earlier = whoseTurn(timeline, turn - 1);
  const others = Object.keys(timeline.totals).filter((name) => name !== player);
  return div(
    "editor stack",
    make("h3", {}, _("Who really played {name}'s turn in round {round}?", { name: player, round })),
    note(_("Go back to the first turn that went to the wrong player.")),
    ...others.map((name) =>
      buttons(
        button(
          _("{name}, and move the later turns along", { name }),
          give(name, { onwards: true }),
        ),
        button(_("{name}, for that turn only", { name }), give(name)),
        name === next &&
          button(
            _("{name}, and {player} played next", { name, player }),
            give(name, { swap: true }),
          ),
      ),
    ),
    buttons(
      !!earlier.editing && button(_("The turn before"), () => browse(earlier)),
      button(_("Cancel"), () => browse({})),
    ),
  );
}
