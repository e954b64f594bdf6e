// A screen that only shows the game, such as a television, or a tablet within a child's reach.

import { setUpSetting } from "./settings.js";
import { store } from "./state.js";

export function setUpWatching() {
  store.watch(["watching"], ({ watching }) => document.body.classList.toggle("watching", watching));
  setUpSetting("watching", "Only watch on this screen", "Play on this screen");
  addEventListener("click", holdBack, true);
}

/** @param {MouseEvent} click */
function holdBack(click) {
  const control =
    click.target instanceof Element && click.target.closest(":is(main, #scorecard-body) button");
  if (store.state.watching && control) click.stopPropagation();
}
