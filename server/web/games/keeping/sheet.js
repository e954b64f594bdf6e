// A sheet: what each box holds, or would score.

import { div, make } from "../../common/dom.js";
import { _, filledWith, ngettext } from "../../common/words.js";
import { dieFace, UNSEEN } from "../../dice/dice.js";
import { openTimeline } from "../../history/browsing.js";
import { coloursOf, tinted } from "../../players/colours.js";
import { doubtMark } from "../../questions/doubts.js";
import { editorFor, store } from "../../state.js";

/**
 * @import { Entry, HandView, RowView, SheetView } from "../../schema.js"
 * @import { Game } from "../keeping.js"
 */

const KEYS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * The hand that a tap on this player's card would score.
 * @type {(sheet: SheetView | null, seat: number) => HandView | undefined}
 */
const handOf = (sheet, seat) => sheet?.hands.find((hand) => hand.seat === seat);

/** @param {string} name of a player or a box, which may be too long for its place */
const cutShort = (name) => make("bdi", { className: "player" }, name);

/** @param {number[]} faces */
const diceOf = (faces) => make("span", { className: "dice" }, ...faces.map((f) => dieFace(f)));

/**
 * The cards of those who have a box to choose, side by side, and folded in two.
 * @type {(game: Game, sheet: SheetView) => Node[]}
 */
export function table(game, sheet) {
  if (game.finished) return [];
  const [rows, colours] = [lines(game, sheet, sheet.on_show), coloursOf(game)];
  const fold = rows.length > 6 ? Math.max(6, Math.ceil(rows.length / 2)) : rows.length;
  const halves = [rows.slice(0, fold), rows.slice(fold)].filter((half) => half.length);
  const tables = halves.map((half) => {
    const names = sheet.on_show.map((seat) =>
      tinted(make("th", { scope: "col" }, cutShort(heading(game, seat))), colours[seat]),
    );
    const head = make("tr", {}, make("th", { scope: "col" }, _("Box")), ...names);
    return make("table", {}, head, ...half);
  });
  const style = { "--rows": fold, "--halves": halves.length };
  return [make("div", { className: "sheet", style }, waiting(game, sheet), ...tables)];
}

/**
 * A column has room for a few letters, so names that begin alike lose their middles.
 * @type {(game: Game, seat: number) => string}
 */
function heading({ seats }, seat) {
  const [letters, ...others] = [seats[seat], ...seats.toSpliced(seat, 1)].map(({ name }) => [
    ...name,
  ]);
  const alike = others.some((other) => other.slice(0, 2).join() === letters.slice(0, 2).join());
  return (alike && letters.length > 4 ? [letters[0], "…", ...letters.slice(-2)] : letters).join("");
}

/** @type {(game: Game, sheet: SheetView, seat: number) => Node[]} */
export function scorecard(game, sheet, seat) {
  const hand = handOf(sheet, seat);
  const card = make("table", {}, ...lines(game, sheet, [seat], true));
  return [div("sheet whole", !!hand && handLine(game, hand), card)];
}

/** @type {(game: Game, sheet: SheetView, seat: number) => Node[]} */
export function summary(game, sheet, seat) {
  const { filled, towards, bonuses, saved_throws } = sheet.cards[seat];
  const [bonus] = sheet.bonuses;
  const open = sheet.rows.length - Object.keys(filled).length;
  const facts = [
    ngettext("{n} box to fill", "{n} boxes to fill", open),
    bonus &&
      (bonuses[0]
        ? _("Bonus won")
        : _("{points} of {target} for the bonus", { points: towards[0], target: bonus.target })),
    saved_throws && ngettext("{n} throw saved", "{n} throws saved", saved_throws),
  ];
  const text = handOf(sheet, seat)?.ended
    ? _("A box to choose")
    : facts.filter(Boolean).join(" · ");
  return game.finished ? [] : [make("p", { className: "to-fill" }, text)];
}

/**
 * It is there even when nobody waits, so that the boxes below stay under the finger.
 * @type {(game: Game, sheet: SheetView) => Node}
 */
function waiting(game, { hands, last_score }) {
  const [oldest, ...others] = hands.filter(({ ended }) => ended);
  if (oldest) return handLine(game, oldest, others.length);
  const said = last_score
    ? filledWith(_("{name} scored {points} with {box}"), {
        name: cutShort(last_score.player),
        points: String(last_score.points),
        box: last_score.box,
      })
    : [_("Each empty box shows what the dice would score")];
  return make("p", { className: "hand" }, ...said);
}

/** @type {(game: Game, hand: HandView, othersWaiting?: number) => HTMLElement} */
function handLine(game, { seat, faces, turn, ended }, othersWaiting = 0) {
  const onclick = () => openTimeline(game.id, { name: `waiting-${turn}` });
  const ariaLabel = _("Check these dice: {faces}", {
    faces: faces.map((face) => face || "?").join(" "),
  });
  const line = make(
    "p",
    { className: "hand waits" },
    cutShort(`${game.seats[seat].name}:`),
    make("span", {}, faces.includes(UNSEEN) ? _("a die was not seen") : _("pick a box")),
    ended ? make("button", { onclick, ariaLabel }, diceOf(faces)) : diceOf(faces),
    othersWaiting > 0 && make("small", {}, _("+{othersWaiting} waiting", { othersWaiting })),
  );
  return tinted(line, coloursOf(game)[seat]);
}

/**
 * The boxes and bonuses, with a column for each seat. A `whole` card has room to mark close calls.
 * @type {(game: Game, sheet: SheetView, seats: number[], whole?: boolean) => Node[]}
 */
function lines(game, sheet, seats, whole = false) {
  const colours = coloursOf(game);
  const lettered = sheet.rows.some(({ box }) => box !== sheet.rows[0].box);
  return sheet.rows.flatMap((row, at) => {
    const key = lettered ? KEYS.charAt(at) : "";
    const cells = seats.map((seat) => {
      const filled = sheet.cards[seat].filled[row.id];
      const mark = whole && !!filled && doubtMark(game, seat, filled.turn);
      return tinted(make("td", {}, cell(game, sheet, seat, row, key), mark), colours[seat]);
    });
    const picture = Object.assign(diceOf(row.picture), { ariaHidden: "true" });
    const label = make("div", {}, make("p", {}, cutShort(row.title), picture));
    const letter = !whole && make("kbd", { ariaHidden: "true" }, key);
    const head = make("th", { scope: "row", title: `${row.title}: ${row.hint}` }, letter, label);
    const bonuses = sheet.bonuses.flatMap(({ title, after, target }, nth) => {
      const sums = seats.map((seat) => {
        const { towards, bonuses } = sheet.cards[seat];
        return make("td", {}, bonuses[nth] ? `+${bonuses[nth]}` : `${towards[nth]}/${target}`);
      });
      const name = make("th", { scope: "row" }, cutShort(title));
      return after === row.id ? make("tr", { className: "towards" }, name, ...sums) : [];
    });
    return [make("tr", {}, head, ...cells), ...bonuses];
  });
}

/**
 * The key is for whoever has waited longest.
 * @type {(game: Game, sheet: SheetView, seat: number, row: RowView, key: string) => Node}
 */
function cell(game, sheet, seat, { id, box, title }, key) {
  const [player, hand] = [game.seats[seat].name, handOf(sheet, seat)];
  const [filled, offer] = [sheet.cards[seat].filled[id], hand?.offers[id]];
  const why = () => openTimeline(game.id, { name: `${seat}-${id}` });
  if (filled)
    return scoreButton(
      filled,
      why,
      "filled",
      _("{points} in {name}'s {title}. Why?", { points: worth(filled), name: player, title }),
    );
  if (!offer || game.id !== store.state.game?.id) return make("span", { className: "empty" });
  // The next player's throws do not make the tap stale; a change to these dice does.
  const edit = editorFor((latest) => {
    const now = handOf(/** @type {Game} */ (latest).board.sheet, seat);
    return [now?.turn, now?.faces];
  });
  const fill = () =>
    store.state.watching || edit("moves", { move: { kind: "score", box, player } });
  const kind = offer.points ? "offer" : "offer nothing";
  const choice = scoreButton(
    offer,
    fill,
    kind,
    _("{points} for {name} in {title}", { points: worth(offer), name: player, title }),
  );
  if (key && hand === sheet.hands[0]) choice.ariaKeyShortcuts = key;
  return choice;
}

/** @param {Entry} entry */
const worth = ({ points, bonus }) => (bonus ? `${points} +${bonus}` : `${points}`);

/** @type {(entry: Entry, onclick: () => unknown, className: string, title: string) => HTMLElement} */
function scoreButton({ points, bonus }, onclick, className, title) {
  const more = !!bonus && make("small", {}, ` +${bonus}`);
  return make("button", { onclick, className, title, ariaLabel: title }, String(points), more);
}
