// Loads the view and the styles of each game that the server has.

import { get } from "../api.js";
import { make } from "../dom.js";

/** @import { Game, View } from "../types.js" */

/** @type {Record<string, string>} */
export const TITLES = await get("kinds");

/** @type {Record<string, View>} */
export const VIEWS = {};

await Promise.all(
  Object.keys(TITLES).map(async (name) => {
    document.head.append(make("link", { rel: "stylesheet", href: `games/${name}.css` }));
    VIEWS[name] = await import(`./${name}.js`);
  }),
);

/** @param {Game} game */
export const viewOf = (game) => VIEWS[game.setup.game];
