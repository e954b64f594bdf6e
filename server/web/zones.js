// The zones marked on the picture, and adjusting them.

import { post } from "./api.js";
import { button, byId, make, placeAt } from "./dom.js";
import { viewOf } from "./games/index.js";
import { redraw } from "./redraw.js";

/** @import { Game, Zone } from "./types.js" */

const SMALLEST = 0.06;
const KEY_STEP = 0.01;
/** @type {Record<string, string>} */
const TITLES = { play: "Play area", throw: "Throw here", aside: "Set aside here" };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const layer = byId("zones");
/** @type {Game | null} */
let game = null;
let adjusting = false;

/** @param {Game | null} latest */
export function showZones(latest) {
  const sameGame = latest?.id === game?.id;
  if (adjusting && sameGame) return;
  [game, adjusting] = [latest, false];
  byId("zone-tools").hidden = !game;
  draw();
}

function draw() {
  layer.classList.toggle("adjusting", adjusting);
  byId("adjust-zones").textContent = adjusting ? "Done adjusting" : "Adjust zones";
  byId("reset-zones").hidden = byId("zone-help").hidden = !adjusting;
  redraw(layer, ...Object.keys(game?.zones ?? {}).map(outline));
}

/** @param {string} name */
function outline(name) {
  const { zones, ...rest } = /** @type {Game} */ (game);
  const title = TITLES[name] ?? `Card ${name}`;
  const element = make("div", { className: `zone zone-${name}` }, make("span", {}, title));
  element.append(...(viewOf({ zones, ...rest }).inZone?.({ zones, ...rest }, name) ?? []));
  const show = ({ left, top, right, bottom } = zones[name]) =>
    placeAt(element, [left, top, right, bottom]);
  show();
  for (const corner of adjusting ? ["top left", "bottom right"] : []) {
    const grip = button("", () => {}, {
      className: corner,
      ariaLabel: `${title}: ${corner} corner`,
    });
    draggable(grip, (dx, dy) => {
      zones[name] = withCornerMoved(zones[name], corner, dx, dy);
      show();
    });
    element.append(grip);
  }
  return element;
}

/**
 * @param {Zone} zone
 * @param {string} corner
 * @param {number} dx
 * @param {number} dy
 */
function withCornerMoved({ left, top, right, bottom }, corner, dx, dy) {
  /** @type {(low: number, value: number, high: number) => number} */
  const clamp = (low, value, high) => Math.max(low, Math.min(value, high));
  if (corner === "top left") {
    left = clamp(0, left + dx, right - SMALLEST);
    top = clamp(0, top + dy, bottom - SMALLEST);
  } else {
    right = Math.min(1, Math.max(left + SMALLEST, right + dx));
    bottom = Math.min(1, Math.max(top + SMALLEST, bottom + dy));
  }
  return { left, top, right, bottom };
}

/**
 * @param {HTMLElement} grip
 * @param {(dx: number, dy: number) => void} move in shares of the picture
 */
function draggable(grip, move) {
  grip.onpointerdown = (down) => {
    let { clientX: x, clientY: y } = down;
    grip.setPointerCapture(down.pointerId);
    grip.onpointermove = ({ clientX, clientY }) => {
      move((clientX - x) / layer.clientWidth, (clientY - y) / layer.clientHeight);
      [x, y] = [clientX, clientY];
    };
  };
  grip.onlostpointercapture = () => {
    grip.onpointermove = null;
    save(game?.zones);
  };
  grip.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(ARROWS[event.key][0] * KEY_STEP, ARROWS[event.key][1] * KEY_STEP);
  };
  grip.onkeyup = ({ key }) => ARROWS[key] && save(game?.zones);
}

/** @param {Record<string, Zone>} [zones] */
function save(zones) {
  return post("game/zones", { game: game?.id, zones });
}

/** @param {() => Game | null} current */
export function setUpZones(current) {
  function finish() {
    adjusting = false;
    showZones(current());
  }
  byId("adjust-zones").onclick = () => {
    if (adjusting) return finish();
    adjusting = true;
    draw();
  };
  byId("reset-zones").onclick = () => save({}).then(finish);
}
