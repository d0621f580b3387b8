// A student's work, kept in this browser. Each piece has an entry of its own, so two tabs do not undo each other.
// formats/study.py names a piece `kind.place.wording.material.count`.
import { all } from "web/shared/dom.js";
import { page } from "web/shared/page.js";

/** Part of each key, so that a page never reads or overwrites a format that it does not know. */
const FORMAT = 1;
const LESSON = `lessonkit-study ${JSON.stringify(page.lesson)} `;
const PREFIX = `${LESSON}v${FORMAT} `;

/**
 * @typedef {object} Work
 * @property {string[]} [values] What the fields or the editor hold.
 * @property {number} [hints] How many are showing.
 * @property {boolean} [attempted]
 * @property {string} [mark] For these values.
 */

/** @type {() => void} */
let onFailure = () => {};

/**
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    onFailure();
    return undefined;
  }
}

/** @param {string} prefix */
function keysUnder(prefix) {
  return withStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix))) ?? [];
}

/** Work whose piece is no longer on the page under that name, because the lesson was edited. */
const orphans = new Set(keysUnder(PREFIX).map((key) => key.slice(PREFIX.length)));
const stored = new Set(orphans);
for (const piece of all(document, "[data-work]")) orphans.delete(piece.dataset.work ?? "");

/**
 * Work belongs to a piece of its kind that has kept two of its place, wording and material.
 * @param {string} name
 */
function adopt(name) {
  const own = name.split(".");
  for (const orphan of orphans) {
    const [kind, place, wording, material] = orphan.split(".").map((part, at) => part === own[at]);
    if (kind && Number(place) + Number(wording) + Number(material) >= 2) {
      orphans.delete(orphan);
      return { from: orphan, wording, material };
    }
  }
  return null;
}

/**
 * @param {string} name
 * @returns {Work}
 */
function read(name) {
  const text = withStorage((storage) => storage.getItem(PREFIX + name));
  try {
    const { values, hints, attempted, mark } = JSON.parse(text ?? "{}");
    return { values: values?.map(String), hints: Number(hints) || 0, attempted: attempted === true, mark };
  } catch {
    return {}; // A damaged entry must not take the page down.
  }
}

/**
 * @param {HTMLElement} piece
 * @param {boolean} [positional] Its values mean nothing once its material has changed.
 */
export function savedWork(piece, positional = false) {
  const name = piece.dataset.work ?? "";
  const adopted = stored.has(name) ? null : adopt(name);
  let work = read(adopted?.from ?? name);
  // A mark holds only for the question that it was given for.
  if (adopted && !(adopted.wording && adopted.material)) {
    work = positional && !adopted.material ? {} : { values: work.values };
  }
  return {
    work,
    /** @param {Work} changes */
    save(changes) {
      Object.assign(work, changes);
      withStorage((storage) => {
        storage.setItem(PREFIX + name, JSON.stringify(work));
        if (adopted) storage.removeItem(PREFIX + adopted.from);
      });
    },
  };
}

/** @param {() => void} report Called if work cannot be kept. */
export function watchStorage(report) {
  onFailure = report;
  withStorage((storage) => {
    storage.setItem(PREFIX, "");
    storage.removeItem(PREFIX);
  });
}

export function clearWork() {
  for (const key of keysUnder(LESSON)) localStorage.removeItem(key);
}
