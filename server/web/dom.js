// Building elements. Text only ever goes in as text, never as markup.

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
 * Adds a hidden input, to be clicked by its id. It stays in the page, or some phones lose the choice.
 * @param {Partial<HTMLInputElement>} properties
 * @param {(files: File[]) => unknown} take
 */
export function addFilePicker(properties, take) {
  const input = make("input", { type: "file", hidden: true, ...properties });
  input.onchange = () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  };
  document.body.append(input);
}
