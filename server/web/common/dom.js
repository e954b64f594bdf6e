// Building elements. Text only ever goes in as text, never as markup.

const DIRECTION_CONTROLS = /[\u200f\u202a-\u202e\u2066-\u2069]/g;
const RIGHT_TO_LEFT =
  "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]";
const RIGHT_TO_LEFT_WORDS = new RegExp(`${RIGHT_TO_LEFT}(?:[ \u200c-]?${RIGHT_TO_LEFT})*`, "gu");

/** @param {string} id of one of the places in the page's HTML */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * @typedef {Node | string | false} Child
 *
 * @typedef {object} Extras
 * @property {unknown} [key] tells `patch` which of its siblings it is, as an `id` does
 * @property {Record<string, string>} [dataset]
 * @property {Record<string, string | number>} [style] by the names that CSS uses
 * @property {Record<string, string>} [attributes] those that have no property
 */

/**
 * @template T
 * @typedef {Partial<Omit<T, keyof Extras>> & Extras} Properties
 */

/** @type {WeakMap<Node, Record<string, unknown>>} what each element was made with, for `patch` */
export const madeWith = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 */
export function make(tag, { key, dataset, style = {}, attributes = {}, ...own }, ...children) {
  const element = document.createElement(tag);
  const shown = children.filter((child) => child !== false);
  element.append(...shown.map((c) => (typeof c === "string" && tag !== "bdi" ? isolated(c) : c)));
  Object.assign(element, own);
  Object.assign(element.dataset, dataset);
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, `${value}`);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  madeWith.set(element, { key, ...own });
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} name in icons.svg */
export const icon = (name) =>
  svg("svg", { "aria-hidden": "true" }, svg("use", { href: `/icons.svg#${name}` }));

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
 * @param {Properties<HTMLButtonElement>} [properties]
 */
export function button(label, onclick, properties) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

/**
 * @param {string} className
 * @param {...Child} children
 */
export const div = (className, ...children) => make("div", { className }, ...children);

/** @param {...Child} children */
export const buttons = (...children) => div("buttons", ...children);

/**
 * @param {string} text
 * @param {Properties<HTMLInputElement>} properties
 */
export function checkbox(text, properties) {
  const input = make("input", { type: "checkbox", ...properties });
  return make("label", { className: "check" }, input, make("span", {}, text));
}

/**
 * @param {Properties<HTMLSelectElement>} properties
 * @param {string[][]} choices each one's value and label
 * @param {(value: string) => unknown} take
 */
export function select(properties, choices, take) {
  const options = choices.map(([value, label]) => make("option", { value }, label));
  return make(
    "select",
    { ...properties, onchange: (event) => take(fieldOf(event).value) },
    ...options,
  );
}

/**
 * @param {Properties<HTMLFormElement>} properties
 * @param {(form: HTMLFormElement, event: SubmitEvent) => unknown} submit
 * @param {...Child} children
 */
export function form(properties, submit, ...children) {
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    submit(/** @type {HTMLFormElement} */ (event.target), event);
  }
  return make("form", { ...properties, onsubmit }, ...children);
}

/** @param {Event} event of an input or a select */
export const fieldOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {ParentNode} parent which has one */
export const inputIn = (parent) => /** @type {HTMLInputElement} */ (parent.querySelector("input"));

/** Of whatever is hidden on a screen that only watches. */
export const PLAYS = { dataset: { plays: "" } };

/** Of whatever stays on such a screen, but takes no taps there. */
export const ON_SHOW = { dataset: { onShow: "" } };

/** Of buttons, or of what holds them, that mean the same whenever they have the same label. */
export const MOVES = { attributes: { "data-moves": "" } };

/** @param {string} text */
export const note = (text) => make("p", { className: "note" }, text);

/**
 * Its hidden input stays in the page, or some phones lose the choice.
 * @param {Properties<HTMLInputElement>} properties
 * @param {(files: File[]) => unknown} take
 * @returns {() => void} asks for the files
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
