// What questions and tasks share: hints, a verdict, and their count at the top of the page.
/** @import { Work } from "web/study/saved.js" */
import { all, one } from "web/shared/dom.js";

/**
 * @param {HTMLElement} card
 * @param {number} shown
 * @param {(changes: Work) => void} save
 */
export function offerHints(card, shown, save) {
  const hints = all(card, ".hints > p");
  const [more] = all(card, ".more-hints");
  const draw = () => {
    for (const [at, hint] of hints.entries()) hint.hidden = at >= shown;
    more.hidden = shown >= hints.length;
  };
  if (!more) return;
  more.addEventListener("click", () => {
    save({ hints: ++shown });
    draw();
    if (more.hidden) hints.at(-1)?.focus();
  });
  draw();
}

/**
 * @param {HTMLElement} element
 * @param {string} [mark]
 */
export function setMark(element, mark) {
  if (mark) element.dataset.mark = mark;
  else delete element.dataset.mark;
}

/**
 * @param {HTMLElement} card
 * @param {string} text
 * @param {string} [mark]
 */
export function showVerdict(card, text, mark) {
  const verdict = one(card, ".verdict");
  verdict.textContent = text;
  setMark(verdict, mark);
}

/** @type {Record<string, Set<HTMLElement>>} */
const counted = { question: new Set(), task: new Set() };

/**
 * @param {"question" | "task"} kind
 * @param {HTMLElement} card
 * @param {boolean} done
 */
export function count(kind, card, done) {
  const cards = counted[kind];
  if (cards.has(card) === done) return;
  if (done) cards.add(card);
  else cards.delete(card);
  const counter = one(document, `[data-counts="${kind}"]`);
  one(counter, "span").textContent = String(cards.size);
  one(counter, "progress").setAttribute("value", String(cards.size));
}
