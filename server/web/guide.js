// Each game's rules, and how to play it with Dicekeeper.

import { titledDialog } from "./dialog.js";
import { button, buttons, byId, make } from "./dom.js";
import { store } from "./state.js";

export function setUpGuide() {
  byId("open-rules").onclick = () => openGuide(store.state.game?.setup.game);
}

/** @param {string} game */
export function openGuide(game = Object.keys(store.state.descriptions)[0]) {
  const { descriptions } = store.state;
  const tabs = Object.entries(descriptions).map(([name, { title }]) =>
    button(title, () => openGuide(name), { ariaPressed: String(name === game) }),
  );
  const sections = Object.entries(descriptions[game].guide).flatMap(([heading, text]) => [
    make("h3", {}, heading),
    ...text.split("\n").map((paragraph) => make("p", {}, paragraph)),
  ]);
  titledDialog("guide", "guide medium").show("How to play", buttons(...tabs), ...sections);
}
