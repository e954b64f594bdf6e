// A dialog with a title, a close button and a place for refusals.

import { button, make, setText } from "./dom.js";
import { redraw } from "./redraw.js";

/**
 * @param {string} id
 * @param {string} [className]
 * @param {() => boolean} [mayClose] asked when a person closes it
 */
export function makeDialog(id, className = "", mayClose = () => true) {
  const heading = make("h2", { id: `${id}-title` });
  const error = make("p", { className: "error", role: "alert" });
  const body = make("div", { className: "stack" });
  const element = make("dialog", { id, className });
  const close = () => element.close();
  element.append(
    make(
      "div",
      { className: "title" },
      heading,
      button("Close", () => mayClose() && close()),
    ),
    error,
    body,
  );
  element.setAttribute("aria-labelledby", heading.id);
  element.addEventListener("close", () => error.replaceChildren());
  element.oncancel = (event) => mayClose() || event.preventDefault();
  document.body.append(element);

  /**
   * @param {string} title
   * @param {...(Node | false)} children
   */
  function show(title, ...children) {
    setText(heading, title);
    redraw(body, ...children);
    if (!element.open) document.body.appendChild(element).showModal();
  }
  return { element, show, close };
}
