// Building elements. Text only ever goes in as text, never as markup.

export const FACES = [1, 2, 3, 4, 5, 6];

/** Cells of a three-by-three grid, by face. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const DIRECTION_CONTROLS = /[\u200f\u202a-\u202e\u2066-\u2069]/g;
const RIGHT_TO_LEFT =
  "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]";
const RIGHT_TO_LEFT_WORDS = new RegExp(`${RIGHT_TO_LEFT}(?:[ \u200c-]?${RIGHT_TO_LEFT})*`, "gu");

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | false)} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  const kept = children.filter((child) => child !== false);
  const own = tag === "bdi"; // which isolates by itself
  element.append(...kept.map((c) => (typeof c === "string" && !own ? isolated(c) : c)));
  return element;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  element.textContent = isolated(text);
}

/**
 * Keeps a name that runs right to left from dragging the numbers and names beside it along.
 * @param {string} text
 */
function isolated(text) {
  return text.replace(DIRECTION_CONTROLS, "").replace(RIGHT_TO_LEFT_WORDS, "\u2068$&\u2069");
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, onclick, properties) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

/**
 * @param {number} face
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function dieButton(face, label, onclick) {
  return withPips(button("", onclick, { className: "die", ariaLabel: label }), face);
}

/**
 * @param {number} face
 * @param {string} [kind]
 */
export function dieFace(face, kind = "") {
  const properties = { className: `die ${kind}`, role: "img", ariaLabel: `${kind} ${face}`.trim() };
  return withPips(make("span", properties), face);
}

/**
 * @template {HTMLElement} T
 * @param {T} die
 * @param {number} face
 */
function withPips(die, face) {
  for (const cell of PIPS[face]) {
    const pip = die.appendChild(make("i", {}));
    pip.style.gridArea = `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}`;
  }
  return die;
}

/**
 * @param {string} title
 * @param {Node[]} dice
 */
export function diceRow(title, dice) {
  return make(
    "div",
    { className: "row" },
    make("h3", {}, title),
    make("div", { className: "dice" }, ...dice),
  );
}

/** @param {...(Node | false)} children */
export const buttons = (...children) => make("div", { className: "buttons" }, ...children);

/**
 * @param {string} text
 * @param {Partial<HTMLInputElement>} properties
 */
export function checkbox(text, properties) {
  const input = make("input", { type: "checkbox", ...properties });
  return make("label", { className: "check" }, input, make("span", {}, text));
}

/** @param {string} text */
export const note = (text) => make("p", { className: "note" }, text);

/**
 * A function that asks for files. Its input stays in the page, or some phones lose the choice.
 * @param {Partial<HTMLInputElement>} properties
 * @param {(files: File[]) => unknown} take
 */
export function filePicker(properties, take) {
  const input = make("input", { type: "file", hidden: true, ...properties });
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  };
  document.body.append(input);
  return () => input.click();
}

/** @param {string} time in ISO form */
export const when = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {HTMLElement} element
 * @param {number[]} box left, top, right and bottom, in shares of its parent
 */
export function placeAt(element, [left, top, right, bottom]) {
  element.style.inset = [top, 1 - right, 1 - bottom, left].map((at) => `${at * 100}%`).join(" ");
}

/**
 * Lets the styles fit a picture's frame to the window's height.
 * @param {HTMLElement | null} frame
 * @param {number} width
 * @param {number} height
 */
export function takeShape(frame, width, height) {
  frame?.style.setProperty("--shape", String(width / height));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Blob} jpeg
 */
export async function showFrame(canvas, jpeg) {
  const bitmap = await createImageBitmap(jpeg);
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
    [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    takeShape(canvas.parentElement, bitmap.width, bitmap.height);
  }
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/**
 * The face that a key stands for, or 0.
 * @param {KeyboardEvent} event
 */
export function typedFace({ key, ctrlKey, metaKey, altKey }) {
  return FACES.includes(Number(key)) && !(ctrlKey || metaKey || altKey) ? Number(key) : 0;
}
