// All that the labelling page knows, but for where each step has got to, which ends with the step.

import { store as common } from "../store.js";

/**
 * @import { Overview, Sheet, State } from "../schema.js"
 * @import { StoreWith } from "../store.js"
 * @import { Page } from "./dataset.js"
 */

export const INITIAL = {
  /** The id of the chosen one. */
  dataset: "",
  overview: /** @type {Overview | null} */ (null),
  /** The step that is open. */
  page: /** @type {Page} */ ({}),
  /** The server's camera. */
  live: /** @type {State | null} */ (null),
  capturing: false,
  upload: /** @type {{sent: number, total: number} | null} */ (null),
  undoable: /** @type {Pick<Sheet, "id" | "labels" | "source">[]} */ ([]),
  unsaved: 0,
  /** Settles once every edit so far has been saved. */
  saving: /** @type {Promise<unknown>} */ (Promise.resolve()),
};

export const store = /** @type {StoreWith<typeof INITIAL>} */ (common);
