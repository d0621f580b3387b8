// Finds each piece's saved work, also after the lesson was edited.
// formats/study.py names a piece `kind.place.wording.material.count`.
/** @import { Piece } from "web/shared/store.js" */
/** @import { Work } from "web/study/work.js" */
import { all } from "web/shared/dom.js";
import { page } from "web/shared/page.js";
import { Store } from "web/shared/store.js";
import { joined, tidy } from "web/study/work.js";

/** Part of each key, so that a page never reads or overwrites a format that it does not know. */
const FORMAT = 1;
const STUDENT = "student";
const WRITTEN = ["words", "typed"];
const CHOSEN = ["words", "one", "several"];

export const store = new Store(`lessonkit-study ${JSON.stringify(page.lesson)} v${FORMAT} `, tidy);
const pieces = new Map(all(document, "[data-work]").map((element) => [element.dataset.work ?? "", element]));

/** Its `notes` are the student's name. */
export const student = store.piece(STUDENT);

/**
 * @param {HTMLElement} element
 * @returns {Piece<Work>} One that notes when its answer changes.
 */
export function savedWork(element) {
  const piece = store.piece(element.dataset.work ?? "");
  const { save } = piece;
  piece.save = (changes) => {
    const typed = "values" in changes || "notes" in changes;
    save(typed ? { ...changes, at: Date.now(), moved: undefined } : changes);
  };
  return piece;
}

/** @returns {Map<string, Work>} */
export function allWork() {
  const names = store.names().filter((name) => name !== STUDENT);
  const entries = names.map((name) => /** @type {const} */ ([name, store.piece(name).work]));
  return new Map(entries.filter(([name, work]) => pieces.has(name) || !work.moved));
}

/** Lists the work whose question, task or program is no longer on the page. */
export function leftOver() {
  return [...allWork()].filter(([name]) => !pieces.has(name)).map(([, work]) => work);
}

/**
 * @param {string} first
 * @param {string} second
 */
function compareNames(first, second) {
  const parts = second.split(".");
  const [kind, place, wording, material] = first.split(".").map((part, at) => part === parts[at]);
  return { kind, place, wording, material };
}

/**
 * Scores how surely work belongs to a piece: by how many of its place, wording and material were kept.
 * @param {string} old The name that it was saved under.
 * @param {Work} work
 * @param {string} name
 * @returns {number} Zero if it does not.
 */
function likeness(old, { values = [] }, name) {
  const { kind, place, wording, material } = compareNames(old, name);
  const kept = Number(place) + Number(wording) + Number(material);
  const kinds = [old, name].map((it) => it.split(".")[0]);
  const options = all(pieces.get(name) ?? document, ".choices input").map((it) => it.getAttribute("value"));
  if (options.length) {
    const fits = CHOSEN.includes(kinds[0]) && values.every((value) => options.includes(value));
    return fits && kept >= 2 ? kept : 0;
  }
  // A prediction's own wording and its key both change when a run comes to prove it, or ceases to.
  if (kinds.every((it) => WRITTEN.includes(it))) return kept >= 2 || (place && !kind) ? kept : 0;
  // The values of the other questions mean nothing without their table or their lines.
  const fits = material || kinds[0] === "task" || kinds[0] === "program";
  return kind && fits && kept >= 2 ? kept : 0;
}

/**
 * Pairs each name that the page does not have with the likeliest piece that has no work among them.
 * @param {Map<string, Work>} works
 * @returns {Map<string, string>}
 */
function newNames(works) {
  const free = [...pieces.keys()].filter((name) => !works.has(name) || works.get(name)?.moved);
  const pairs = [...works]
    .filter(([old]) => !pieces.has(old))
    .flatMap(([old, work]) => free.map((name) => ({ old, name, score: likeness(old, work, name) })));
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const { old, name, score } of pairs.sort((first, second) => second.score - first.score)) {
    if (score && !names.has(old) && ![...names.values()].includes(name)) names.set(old, name);
  }
  return names;
}

/**
 * Joins work to a piece's own. A mark holds only for the question that it was given for.
 * @param {string} old
 * @param {Work} work
 * @param {string} name
 * @returns {boolean} Whether the browser kept it.
 */
function bringIn(old, work, name) {
  const { kind, wording, material } = compareNames(old, name);
  // The wording that lessonkit supplies changes with its version and language, and still asks the same.
  const asksTheSame = wording || pieces.get(name)?.hasAttribute("data-usual-wording");
  // Where a run has come to prove the answer, the student's own marking still stands.
  const isOwn = (/** @type {string | undefined} */ mark) => !kind && mark !== "right" && mark !== "wrong";
  const holds = (/** @type {string | undefined} */ mark) => asksTheSame && (material || isOwn(mark));
  const attempts = work.attempts.map((it) => (holds(it.mark) ? it : { ...it, outdated: true }));
  return store.put(name, joined(store.piece(name).work, { ...work, attempts }));
}

/**
 * Moves work that was saved in an earlier page's trace table to the cells and the name of today's.
 * @param {string} old
 * @param {Work} work
 * @returns {[string, Work]} As it was, if it is any other work.
 */
function inTodaysTable(old, work) {
  const parts = old.split(".");
  for (const [name, card] of pieces) {
    const earlier = page.questions[card.dataset.question ?? ""]?.earlier;
    if (!earlier || earlier.material !== parts[3] || pieces.has(old)) continue;
    /** @type {<T extends {values?: string[]}>(it: T) => T} */
    const moved = (it) => ({
      ...it,
      values: it.values && earlier.blank.map((line, at) => it.values?.[earlier.places.indexOf(at)] ?? line),
    });
    const attempts = work.attempts.map((it) => ({ ...moved(it), parts: undefined }));
    const today = parts.with(3, name.split(".")[3]).join(".");
    return [today, { ...moved(work), others: work.others.map(moved), attempts }];
  }
  return [old, work];
}

/** Takes work to the new names of edited pieces. The old entries stay, for a tab that has the old page. */
export function followEdits() {
  for (const [old, saved] of allWork()) {
    const [name, work] = inTodaysTable(old, saved);
    if (name !== old && bringIn(name, work, name)) store.put(old, { moved: true });
  }
  const works = allWork();
  for (const [old, name] of newNames(works)) {
    if (bringIn(old, /** @type {Work} */ (works.get(old)), name)) store.put(old, { moved: true });
  }
}

/** @param {Map<string, Work>} loaded From a file. */
export function addWork(loaded) {
  const works = new Map([...loaded].map(([name, work]) => inTodaysTable(name, work)));
  const names = newNames(works);
  for (const [old, work] of works) bringIn(old, work, names.get(old) ?? old);
}

export function clearWork() {
  for (const name of store.names()) store.remove(name);
}
