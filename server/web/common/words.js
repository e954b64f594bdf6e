// Sentences, numbers, lists and times, in the table's language.

import catalogue from "../catalogue.js";

/** @type {typeof catalogue} */
const { language, forms, plurals } =
  "english" in document.documentElement.dataset
    ? { ...catalogue, language: "en", forms: {} }
    : catalogue;
export const LANGUAGE = language;
/** The browser knows the region, which decides how a date is written. */
const LOCALE = navigator.languages.find((own) => own.split("-")[0] === language) ?? language;

/**
 * @param {string} message a whole sentence or label in English, with a {name} for each value
 * @param {Record<string, unknown>} [values]
 */
export function _(message, values = {}) {
  const own = Object.hasOwn(forms, message) ? forms[message] : [message];
  const n = Number(values.n ?? 1);
  const form = own[own.length > 1 ? plurals[n < 200 ? n : 100 + (n % 100)] : 0];
  return form.replace(/\{(\w+)(:[^{}]*)?\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * For a message with elements among its values.
 * @type {(form: string, values: Record<string, Node | string>) => (Node | string)[]}
 */
export const filledWith = (form, values) =>
  form.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? values[part] : part));

/** @type {(one: string, many: string, n: number, values?: Record<string, unknown>) => string} */
export const ngettext = (one, many, n, values) => _(n === 1 ? one : many, { ...values, n });

/** @param {string} text a game's own word. One that no shipped game uses stays as it is */
export const term = (text) => forms[`game\x04${text}`]?.[0] ?? text;

/** @type {(number: number, options: Intl.NumberFormatOptions) => string} */
export const inFigures = (number, options) =>
  number.toLocaleString(LOCALE, { useGrouping: false, ...options });

/** @param {string} time in ISO form */
export const when = (time) =>
  new Date(time).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });

export const MONTHS = Array.from({ length: 12 }, (_each, month) =>
  new Date(2000, month).toLocaleString(LOCALE, { month: "short" }),
);

/** @param {Record<string, number>} totals as "Ann 12 · Bo 7" */
export const scoreLine = (totals) =>
  Object.entries(totals)
    .map((each) => each.join(" "))
    .join(" · ");

/** @param {string[]} names as "Ann, Bo and Cy" */
export const inWords = (names) =>
  new Intl.ListFormat(language === "en" ? "en-GB" : language).format(names);

/** @param {number} place */
export function ordinal(place) {
  const kind = new Intl.PluralRules(language, { type: "ordinal" }).select(place);
  if (kind === "one") return _("{place}st", { place });
  if (kind === "two") return _("{place}nd", { place });
  return kind === "few" ? _("{place}rd", { place }) : _("{place}th", { place });
}
