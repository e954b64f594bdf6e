// All that the labelling page knows.

import { store as common } from "../common/store.js";

/**
 * @import { Counts, Job, LabelEdit, Models, OutlineView, Plan, Sheet, State } from "../schema.js"
 * @import { StoreWith } from "../common/store.js"
 */

/**
 * What one Undo takes back.
 * @typedef {{edits: LabelEdit[], chosen?: number}} Step `chosen` is the die, if it was made in Check
 */

/** What each step starts from, and forgets when it is left. */
export const FRESH = {
  /** Whether it has heard from the server since it was opened. */
  updated: false,
  /** Whether the latest job is as it was then. */
  oldNews: true,

  // Add.
  /** How many pictures from games are on offer. */
  corrected: 0,
  /** The face that every captured die has, or 0. */
  shown: "0",
  /** What became of a picture that was saved by hand. */
  snapped: "",
  /** What has been said of an import's classes, by their places. */
  meanings: /** @type {Record<number, string>} */ ({}),
  /** Whether the import is to replace the labels that the dataset has. */
  update: false,

  // Check.
  queue: /** @type {number[]} */ ([]),
  position: 0,
  /** The picture on show is about to be replaced, and can no longer be edited. */
  opening: true,
  sheet: /** @type {Sheet | null} */ (null),
  image: /** @type {HTMLImageElement | null} */ (null),
  chosen: -1,
  zoom: 1,
  /** The die that is held, or one past the last, and its box once that has moved. */
  held: /** @type {{at: number, box: number[] | null} | null} */ (null),

  // Grid.
  cells: /** @type {import("./grid.js").Cell[]} */ ([]),
  /** Where those are from. */
  drawn: /** @type {import("./grid.js").Place | null} */ (null),
  /** The class for those that are ticked, once one has been chosen. */
  target: "",

  // Audit, Export and Teach.
  disputes: /** @type {import("./audit.js").Dispute[] | null} */ (null),
  /** For all pictures, and then for the checked ones alone. */
  plans: /** @type {Plan[]} */ ([]),
  models: /** @type {Models | null} */ (null),
};

export const INITIAL = {
  ...FRESH,
  step: "Add",
  /** It grows whenever a step is opened. */
  visit: 0,
  /** Their names, by id. */
  datasets: /** @type {Record<string, string>} */ ({}),
  /** The id of the chosen one. The next three come with it. */
  dataset: "",
  classes: /** @type {string[]} */ ([]),
  counts: /** @type {Counts} */ ({}),
  job: /** @type {Job} */ ({}),
  /** The server's camera. */
  live: /** @type {State | null} */ (null),
  outlines: /** @type {OutlineView[]} */ ([]),
  capture: /** @type {{address: string} | null} */ (null),
  upload: /** @type {{dataset: string, sent: number, total: number} | null} */ (null),
  /** Settles once all the files chosen so far have been sent, and looked through. */
  sending: /** @type {Promise<unknown>} */ (Promise.resolve()),
  /** Where the Grid is, or was left. */
  place: /** @type {import("./grid.js").Place | null} */ (null),
  undoable: /** @type {Step[]} */ ([]),
  unsaved: 0,
  /** Why the edits that wait are not saved yet. */
  delay: "",
  /** Why an edit never will be. */
  refusal: "",
  /** Settles once every edit so far has been saved or refused. */
  saving: /** @type {Promise<unknown>} */ (Promise.resolve()),
};

/** @typedef {typeof INITIAL} Studio */

export const store = /** @type {StoreWith<Studio>} */ (common);
