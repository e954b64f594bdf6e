// Where a page keeps its state. Whatever changes it calls `set`, and the views follow.

/** @import { GameView } from "../schema.js" */

/** What every page's pointer, requests and camera are in the middle of. */
const COMMON = {
  /** The button that a finger or the mouse is down on. */
  pressed: /** @type {Element | null} */ (null),
  /** Redrawing that waits for it to lift. */
  putOff: /** @type {[HTMLElement, (Node | false)[]][]} */ ([]),
  /** Whether it went down during a save. */
  pressedEarly: false,
  /** The latest click, or the key behind it. It is spent if it changed what lies under it. */
  tap: /** @type {{event: UIEvent, label: string, spent: boolean} | null} */ (null),
  lastPost: { what: "", at: 0 },
  game: /** @type {GameView | null} */ (null),
  inSave: false,
  /** What has been done during the save, in order. */
  waiting: /** @type {((onCourse: boolean) => void)[]} */ ([]),
  takingTurn: false,
  /** The key or tap that is being made again. */
  replayed: /** @type {UIEvent | null} */ (null),
  complaint: {
    said: /** @type {string[]} */ ([]),
    at: 0,
    dialog: /** @type {Element | null} */ (null),
  },
  lasting: { delay: "", offline: "", camera: "", server: "" },
  /** This browser's camera. */
  stream: /** @type {MediaStream | null} */ (null),
};

/**
 * The same store, with the keys that a page adds when it starts.
 * @template {object} Own
 * @typedef {ReturnType<typeof createStore<typeof COMMON & Own>>} StoreWith
 */

export const store = createStore(COMMON);

/**
 * @template {object} State
 * @param {State} initial
 */
function createStore(initial) {
  /** @typedef {(state: State, before: State) => unknown} Watcher */
  /** @type {Map<Watcher, (keyof State)[]>} */
  const watchers = new Map();
  let state = initial;
  /** @type {State | null} what a view is given, which notes the keys that it reads */
  let noting = null;
  return {
    get state() {
      return noting ?? state;
    },

    /** @param {Partial<State>} change */
    set(change) {
      const before = state;
      state = { ...before, ...change };
      for (const [watcher, keys] of watchers)
        if (keys.some((key) => key in change)) watcher(state, before);
    },

    /**
     * Sets a key for that long, unless it is set again meanwhile. Then it is null.
     * @template {keyof State} Key
     * @param {Key} key
     * @param {State[Key]} value
     * @param {number} ms
     */
    flash(key, value, ms) {
      const set = (/** @type {unknown} */ to) => this.set(/** @type {State} */ ({ [key]: to }));
      set(value);
      setTimeout(() => state[key] === value && set(null), ms);
    },

    /**
     * Calls the watcher whenever one of the keys is set, even to the value that it had.
     * @param {(keyof State)[]} keys
     * @param {Watcher} watcher
     */
    watch(keys, watcher) {
      watchers.set(watcher, keys);
    },

    /**
     * @template Made
     * @param {(state: State) => Made} view
     * @param {(made: Made) => unknown} show
     * @returns {() => void} shows the view now, and again whenever a key that it read is set
     */
    follow: (view, show) =>
      function draw() {
        const keys = new Set();
        noting = new Proxy(state, { get: (all, key) => keys.add(key) && Reflect.get(all, key) });
        /** @type {Made} */
        let made;
        try {
          made = view(noting);
        } finally {
          noting = null;
        }
        if (keys.size) watchers.set(draw, [...keys]);
        else watchers.delete(draw);
        show(made);
      },
  };
}
