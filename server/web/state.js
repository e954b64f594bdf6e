// All that the game display knows. It keeps no score of its own: the server sends the game whole.

import { edit } from "./common/api.js";
import { openDialog as openAny } from "./common/dialog.js";
import { mount as mountAny } from "./common/patch.js";
import { afterSave, inTurn } from "./common/saves.js";
import { store as common } from "./common/store.js";
import { spendTap } from "./common/taps.js";

/**
 * @import { Hint } from "./turn/coach.js"
 * @import { Entry } from "./turn/entry.js"
 * @import { View } from "./games/view.js"
 * @import { Browsing } from "./history/browsing.js"
 * @import { Elsewhere } from "./history/elsewhere.js"
 * @import { CameraView, ChangeView, Description, GameView, OutlineView } from "./schema.js"
 * @import { Check, PastGame, Person, RecordingView, Zone } from "./schema.js"
 * @import { StoreWith } from "./common/store.js"
 */

export const INITIAL = {
  // From the server.
  language: "",
  edition: "",
  descriptions: /** @type {Record<string, Description>} */ ({}),
  views: /** @type {Record<string, View>} */ ({}),
  game: /** @type {GameView | null} */ (null),
  camera: /** @type {CameraView} */ ({ choice: "off", state: "off", message: "", turned: 0 }),
  people: /** @type {Person[]} */ ([]),
  checks: /** @type {Check[]} */ ([]),
  capturing: false,
  other_dice: /** @type {string[] | null} */ (null),
  advice: /** @type {string[]} */ ([]),
  problem: /** @type {string | null} */ (null),
  outlines: /** @type {OutlineView[]} */ ([]),
  recording: /** @type {RecordingView | null} */ (null),
  invitations: /** @type {import("./schema.js").Invitation[]} */ ([]),

  // On this screen alone.
  voice: true,
  hints: false,
  /** It shows the game, and takes no taps. */
  watching: false,
  /** By hand, in a game that could take a whole turn at once. */
  throwByThrow: false,
  entry: /** @type {Entry} */ ({ asked: false, typed: [], chosen: [] }),
  /** Whose the points typed on the score pad are, once that is known. */
  typedPoints: /** @type {{player?: string}} */ ({}),
  /** Whether to offer an icon for the desktop. */
  iconDue: false,
  /** "light" or "dark", once this browser has chosen. */
  look: "",
  /** That of the camera's dialog, while it is open. To "aim", it takes the live picture. */
  cameraStep: /** @type {import("./camera/setup.js").Step | null} */ (null),
  ownCameras: /** @type {import("./camera/previews.js").Previews | null} */ (null),
  adjusting: false,
  /** The game's zones, or where they have been dragged to. */
  zones: /** @type {Record<string, Zone>} */ ({}),
  /** A person's latest change, which Undo may mean though the camera has played since. */
  ownChange: /** @type {{revision: number, at: number} | null} */ (null),
  changedAt: -Infinity,
  /** Set for as long as an Undo or a Redo is news. */
  justReverted: /** @type {object | null} */ (null),
  /** The referee's change to an earlier score, for as long as it is news. */
  secondThought: /** @type {ChangeView | null} */ (null),
  /** Set for as long as it is news that a corrected die was. */
  keptForTeaching: /** @type {object | null} */ (null),
  /** The next digit answers the question, though dice are being typed. */
  answering: false,
  /** Those who sit down when this turn ends. */
  joining: /** @type {string[]} */ ([]),
  hint: /** @type {Hint | null} */ (null),
  review: /** @type {Record<string, string[]>} */ ({}),
  /** What was last called out, for screen readers. */
  called: "",
  celebration: /** @type {{cheers: string[], colour: string} | null} */ (null),

  // Stored games.
  past: { games: /** @type {PastGame[]} */ ([]), more: false },
  browsing: /** @type {Browsing | null} */ (null),
  /** The timeline's requests, which go one at a time. */
  previews: Promise.resolve(),
  amendmentsSaved: 0,
  elsewhere: /** @type {Elsewhere} */ ({ undo: [], redo: [], said: "" }),
};

/** @typedef {typeof INITIAL} Display */

export const store = /** @type {StoreWith<Display>} */ (common);

export const mount = /** @type {typeof mountAny<Display>} */ (mountAny);
export const openDialog = /** @type {typeof openAny<Display>} */ (openAny);

/** @param {GameView} game */
export const viewOf = (game) =>
  store.state.views["sheet" in game.board ? "keeping" : game.setup.game];

/** @param {GameView} game */
export const playersOf = (game) => game.seats.map(({ name }) => name);

/**
 * @param {GameView} game
 * @param {object} move
 */
export const play = (game, move) => edit(game, "moves", { move });

/**
 * For a dialog, which stays open while play goes on. Its change is refused once the game has moved
 * on from what it was opened for.
 * @param {(game: GameView) => unknown} subject what must still be as it is now
 * @returns {(path: string, body: object) => Promise<unknown>}
 */
export function editorFor(subject) {
  const opened = store.state.game;
  const about = (/** @type {GameView} */ game) => JSON.stringify([game.id, subject(game)]);
  return (path, body) => {
    spendTap();
    return afterSave(() => {
      const latest = store.state.game;
      const seen = opened && latest && about(latest) === about(opened) ? latest : opened;
      return seen && edit(seen, path, body);
    });
  };
}

/**
 * Saves whatever has been typed but not sent, before the turn is ended from outside the table.
 * @returns {Promise<unknown>} whether nothing is left
 */
export function settleTyped() {
  return inTurn(() => {
    const { game } = store.state;
    return (game && viewOf(game).settleTyped?.()) ?? true;
  });
}

/**
 * Whether it is played by people with names, as is any of the family's own that has been deleted.
 * @param {GameView} game
 */
export const hasPlayers = (game) => store.state.descriptions[game.setup.game]?.most_players !== 0;
