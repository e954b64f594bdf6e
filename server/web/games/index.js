// Loads the description, the view and the styles of each game that the server has.

import { get } from "../api.js";
import { make } from "../dom.js";
import { store } from "../state.js";
import { PLAIN } from "./view.js";

export async function loadGames() {
  const descriptions = await get("descriptions");
  const views = Object.keys(descriptions).map(async (name) => {
    document.head.append(make("link", { rel: "stylesheet", href: `games/${name}.css` }));
    return [name, { ...PLAIN, ...(await import(`./${name}.js`)) }];
  });
  store.set({ descriptions, views: Object.fromEntries(await Promise.all(views)) });
}
