// Counts what is right, answered and done, for the bar at the top and for the file that is handed in.
/** @import { Attempt } from "web/study/work.js" */
import { all, one } from "web/shared/dom.js";

/**
 * @typedef {object} Standing How a question or a task stands.
 * @property {{right?: boolean, question?: boolean, task?: boolean}} counts Each count that it is part of.
 * @property {string} verdict Empty if nothing was checked as it now stands.
 * @property {string | undefined} mark
 * @property {boolean} [seen] The answer had been opened before that verdict.
 * @property {{attempt: Attempt, verdict: string, answer: string}[]} attempts
 */

/** @type {Map<HTMLElement, Standing>} */
export const standings = new Map();

/**
 * @param {HTMLElement} card
 * @param {Standing} standing
 */
export function setStanding(card, standing) {
  standings.set(card, standing);
  for (const counter of all(document, "[data-counts]")) {
    const name = /** @type {keyof Standing["counts"]} */ (counter.dataset.counts);
    const count = String([...standings.values()].filter((it) => it.counts[name]).length);
    // A screen reader says the bar again whenever its text is set.
    if (one(counter, "span").textContent === count) continue;
    one(counter, "span").textContent = count;
    one(counter, "progress").setAttribute("value", count);
  }
}
