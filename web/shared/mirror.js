// Keeps the presenter's window and the audience's in step, through storage as Marp does with the slide number.
// The windows share states, not actions, so one that opens late or reloads can be told all that it missed.

/** This window, until it reloads. */
export const HERE = Math.random().toString(36).slice(2);

/**
 * @typedef {Record<string, object>} Changes For each state's name, its fields that changed.
 * @typedef {{from: string, changes?: Changes, joins?: true, leaves?: true}} Message
 */

/** @type {Map<string, object>} */
const states = new Map();
/** @type {Map<string, () => void>} */
const drawers = new Map();
/** @type {Set<string>} */
const others = new Set();
/** @type {(() => void)[]} */
const watchers = [];
let channel = "";

/** @param {Omit<Message, "from">} message */
function send(message) {
  if (!channel || (isAlone() && !message.joins)) return;
  try {
    localStorage.setItem(channel, JSON.stringify({ from: HERE, ...message }));
    localStorage.removeItem(channel);
  } catch {
    // Without storage Marp has no presenter view either.
  }
}

/** @param {Changes} changes */
function apply(changes) {
  for (const [name, fields] of Object.entries(changes)) states.set(name, { ...states.get(name), ...fields });
  for (const name of Object.keys(changes)) drawers.get(name)?.();
}

/** @param {Message} message */
function receive({ from, changes, joins, leaves }) {
  const before = others.size;
  if (leaves) others.delete(from);
  else others.add(from);
  if (joins) send({ changes: Object.fromEntries(states) });
  if (changes) apply(changes);
  if (others.size !== before) for (const watcher of watchers) watcher();
}

/** @param {string} name Shared by the windows that show one presentation. */
export function joinWindows(name) {
  channel = `lessonkit-mirror-${name}`;
  addEventListener("storage", ({ key, newValue }) => {
    if (key === channel && newValue) receive(JSON.parse(newValue));
  });
  addEventListener("pagehide", () => send({ leaves: true }));
  addEventListener("pageshow", ({ persisted }) => persisted && send({ joins: true }));
  send({ joins: true });
}

/** @param {string} window The `HERE` of a window. */
export const isOpen = (window) => window === HERE || others.has(window);

export const isAlone = () => others.size === 0;

/** @param {() => void} watcher Called when another window of the presentation opens or closes. */
export function watchWindows(watcher) {
  watchers.push(watcher);
}

/**
 * A state that is the same in each window. Its fields must survive JSON.
 * @template {object} State
 */
export class Mirrored {
  #name;
  #initial;

  /**
   * @param {string} name
   * @param {State} initial
   * @param {() => void} draw Called after each change. The state may have changed before this was made.
   */
  constructor(name, initial, draw) {
    this.#name = name;
    this.#initial = initial;
    drawers.set(name, draw);
  }

  /** @returns {State} */
  get state() {
    return { ...this.#initial, ...states.get(this.#name) };
  }

  /** @param {Partial<State>} fields */
  set(fields) {
    send({ changes: { [this.#name]: fields } });
    this.setHere(fields);
  }

  /**
   * Makes a change that each window makes by itself, as when the slide turns.
   * @param {Partial<State>} fields
   */
  setHere(fields) {
    apply({ [this.#name]: fields });
  }
}
