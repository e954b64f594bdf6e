// The zones marked on the picture, and adjusting them.

import { post } from "../common/api.js";
import { button, div, fieldOf, make, note } from "../common/dom.js";
import { drag } from "../common/taps.js";
import { _, inWords } from "../common/words.js";
import { placedAt } from "../picture/frames.js";
import { store, viewOf } from "../state.js";

/**
 * @import { GameView, Zone } from "../schema.js"
 * @import { Display } from "../state.js"
 */

const SMALLEST = 0.06;
const KEY_STEP = 0.01;
const NAME_HEIGHT = 0.07; // of a wide picture, at most
/** @type {Record<string, string>} */
const TITLES = { play: _("Play area"), throw: _("Throw here"), aside: _("Set aside here") };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function setUpZones() {
  store.watch(["game"], ({ game, adjusting }, before) => {
    if (!adjusting || game?.id !== before.game?.id) showAsSaved();
  });
  store.watch(["cameraStep"], ({ cameraStep }) => cameraStep === "aim" || showAsSaved());
}

/**
 * @param {Display} state
 * @param {Node | false} first goes before them
 */
export function zoneTools({ game, adjusting }, first) {
  const adjust = () => store.set({ adjusting: true });
  const tools = adjusting
    ? [
        button(_("Done"), showAsSaved),
        button(_("Reset the marks"), () => save({}).then(showAsSaved)),
        note(_("Drag the corners. Nothing outside the play area is watched or kept.")),
      ]
    : [!!game && button(_("Mark the play area"), adjust)];
  return [
    div("buttons quiet", first, ...tools),
    make("p", { id: "zone-warning", className: "trouble", role: "alert" }, adjusting && warning()),
  ];
}

function showAsSaved() {
  store.set({ adjusting: false, zones: store.state.game?.zones ?? {} });
}

/**
 * It lies over the live picture.
 * @param {Display} state
 */
export function zoneLayer({ game, adjusting, zones }) {
  const outlines = Object.entries(zones).flatMap(([name, zone]) => {
    if (!game) return [];
    const { left, top, right, bottom } = zone;
    const title = titleOf(game, name);
    const edge = clearEdge(zone);
    const corners = {
      "top left": _("{title}: top left corner", { title }),
      "bottom right": _("{title}: bottom right corner", { title }),
    };
    return make(
      "div",
      { key: name, className: `zone zone-${name}`, style: placedAt([left, top, right, bottom]) },
      make("span", { className: edge ?? "", hidden: !edge && !adjusting }, title),
      ...(viewOf(game).inZone?.(game, name) ?? []),
      ...Object.entries(adjusting ? corners : {}).map(([corner, label]) =>
        grip(name, corner, label),
      ),
    );
  });
  return make("div", { id: "zones", className: adjusting ? "adjusting" : "" }, ...outlines);
}

/**
 * Where its name covers no die, if anywhere.
 * @param {Zone} zone
 */
function clearEdge(zone) {
  if (!holdsDice({ ...zone, top: zone.bottom - NAME_HEIGHT })) return "low";
  return holdsDice({ ...zone, bottom: zone.top + NAME_HEIGHT }) ? undefined : "high";
}

/** @param {Zone} zone */
const holdsDice = ({ left, top, right, bottom }) =>
  store.state.outlines.some(
    ({ box }) => box[0] < right && left < box[2] && box[1] < bottom && top < box[3],
  );

/** @type {(game: GameView | null, zone: string) => string} */
const titleOf = (game, zone) => TITLES[zone] ?? (game && viewOf(game).zoneTitle?.(zone)) ?? zone;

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

/** @type {(name: string, corner: string, ariaLabel: string) => Node} */
function grip(name, corner, ariaLabel) {
  /** @type {(from: Zone, dx: number, dy: number) => void} by shares of the picture */
  const move = (from, dx, dy) =>
    store.set({ zones: { ...store.state.zones, [name]: withCornerMoved(from, corner, dx, dy) } });
  return make("button", {
    className: corner,
    ariaLabel,
    onpointerdown(down) {
      down.stopPropagation(); // or the zone would be held still, as for a tap
      const [from, layer] = [store.state.zones[name], fieldOf(down).closest("#zones")];
      if (!layer) return;
      drag(
        down,
        (dx, dy) => move(from, dx / layer.clientWidth, dy / layer.clientHeight),
        saveIfWhole,
      );
    },
    onkeydown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [across, down] = ARROWS[event.key];
      move(store.state.zones[name], across * KEY_STEP, down * KEY_STEP);
    },
    onkeyup: ({ key }) => ARROWS[key] && saveIfWhole(),
  });
}

/** Half a card in view would be read as another card. */
function warning() {
  const { game, zones } = store.state;
  const { play } = zones;
  const cut = Object.entries(zones)
    .filter(([name]) => !(name in TITLES))
    .filter(
      ([, z]) =>
        z.left < play.left || z.top < play.top || z.right > play.right || z.bottom > play.bottom,
    )
    .map(([name]) => titleOf(game, name));
  return cut.length
    ? _(
        "Not saved: the play area cuts across {zones}, which would be misread. Move its corners in, or the play area's out.",
        { zones: inWords(cut) },
      )
    : "";
}

function saveIfWhole() {
  if (warning()) return;
  const { zones } = store.state;
  const watched = Object.entries(zones).map(([name, zone]) => [name, inView(zone, zones.play)]);
  store.set({ zones: Object.fromEntries(watched) });
  save(store.state.zones);
}

/**
 * A zone that the play area has left outside would never be seen, so it comes along.
 * @param {Zone} zone
 * @param {Zone} area
 * @returns {Zone}
 */
function inView(zone, area) {
  const across = Math.min(zone.right, area.right) - Math.max(zone.left, area.left);
  const down = Math.min(zone.bottom, area.bottom) - Math.max(zone.top, area.top);
  if (Math.min(across, down) > SMALLEST / 2) return zone;
  const x = (/** @type {number} */ share) => area.left * (1 - share) + area.right * share;
  const y = (/** @type {number} */ share) => area.top * (1 - share) + area.bottom * share;
  return { left: x(zone.left), top: y(zone.top), right: x(zone.right), bottom: y(zone.bottom) };
}

/** @param {Record<string, Zone>} zones */
function save(zones) {
  return post("game/zones", { game: store.state.game?.id, zones });
}
