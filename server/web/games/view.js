// What a game's view may export, and the plain one that stands in for whatever it leaves out.

import { edit } from "../api.js";
import { correctableThrow } from "../correct.js";
import { button } from "../dom.js";
import { scorecard } from "../scorecard.js";
import { playersOf } from "../state.js";

/** @import { DieView, GameView } from "../schema.js" */

/**
 * A game of one kind, with the board and the setup that its rules give it.
 * @template OwnBoard
 * @template [OwnSetup={}]
 * @typedef {GameView & {board: OwnBoard, setup: OwnSetup}} GameWith
 */

/**
 * How the turn panel is being used.
 * @typedef {object} Hand
 * @property {boolean} byHand
 * @property {number[]} chosen faces picked from the throw
 * @property {(roll: DieView[], purpose: string) => Node[]} thrown the throw, to pick from or correct
 */

/**
 * @typedef {object} View
 * @property {(game: GameView) => Node[]} scores
 * @property {(game: GameView, hand: Hand) => Node[]} dice in the turn panel
 * @property {(game: GameView, hand: Hand) => Node[]} actions name a button "use-chosen" if it
 *   plays exactly the chosen dice; Enter presses it when it is the only one
 * @property {(game: GameView) => Node[]} [results] the scores, if those hold things to play with
 * @property {(game: GameView) => Node[]} [besidePrompt]
 * @property {(game: GameView) => string} [notice] said aloud when it changes
 * @property {(game: GameView) => boolean} [coached] whether there is a hint to be had now
 * @property {string} [reviewTitle]
 * @property {(zone: string) => string} [zoneTitle] for the zones that are the game's own
 * @property {(game: GameView, zone: string) => Node[]} [inZone]
 * @property {(game: GameView) => Record<string, unknown>} [options] what was chosen under New
 *   game, if the setup keeps it in another form
 */

/** @type {View} */
export const PLAIN = {
  scores: (game) => playersOf(game).map((_, seat) => scorecard(game, seat)),
  dice: ({ board: { roll } }) => (roll.length ? [correctableThrow(roll)] : []),
  actions: (game) => [button("End turn", () => edit(game, "done"))],
};
