// Building elements. Text only ever goes in as text, never as markup.

export const FACES = [1, 2, 3, 4, 5, 6];

/** Cells of a three-by-three grid, by face. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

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
  element.append(...children.filter((child) => child !== false));
  return element;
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
  const die = button("", onclick, { className: "die", ariaLabel: label });
  for (const cell of PIPS[face]) {
    const pip = die.appendChild(make("i", {}));
    pip.style.gridArea = `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}`;
  }
  return die;
}
