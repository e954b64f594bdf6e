import * as rollForIt from "./roll-for-it.js";
import * as rollacka from "./rollacka.js";

/** @import { Game, View } from "../types.js" */

/** @type {Record<string, View>} */
const VIEWS = { rollacka, "roll-for-it": rollForIt };

/** @param {Game} game */
export const viewOf = (game) => VIEWS[game.setup.game];
