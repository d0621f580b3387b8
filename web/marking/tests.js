// Runs a task's tests and draws their verdicts. portable/marking.py does the judging.
/** @import { Ending, Program, TestCase, VerdictRow } from "web/shared/types.js" */

import { cannotRunHere } from "web/editor/endings.js";
import { run } from "web/runtime/python.js";
import { make } from "web/shared/dom.js";
import { svgFigure } from "web/shared/figures.js";
import { labels } from "web/shared/page.js";

/** In characters. Results are saved, and a browser has little room. */
const LARGEST_PICTURE = 150_000;

/**
 * @typedef {object} TestResult Plain data, so that it can be saved and drawn again.
 * @property {boolean} passed
 * @property {string} call
 * @property {string[]} input
 * @property {string[]} needs
 * @property {string} reason The key of a label.
 * @property {VerdictRow[]} rows
 * @property {string} [picture] A drawing that missed, laid over its target, as SVG.
 */

/**
 * @param {Program} program
 * @param {string} source Its code, as edited.
 * @param {TestCase[]} tests
 * @param {(result: TestResult) => boolean} each Is given each result as it comes. False ends the round.
 * @returns {Promise<Ending | null>} What kept a test from being judged, if anything did.
 */
export async function runTests(program, source, tests, each) {
  for (const test of tests) {
    const ending = await run(program, source, {}, test);
    if (cannotRunHere(ending) || ending.kind === "stopped") return ending;
    const {
      passed = false,
      reason = ending.kind === "slow" ? "program_too_slow" : "python_crashed",
      rows = [],
      picture = "",
    } = ending;
    const result = {
      passed,
      call: test.call ?? "",
      input: test.input,
      needs: test.needs ?? [],
      reason,
      rows,
      picture: picture.length <= LARGEST_PICTURE ? picture : "",
    };
    // After one that is too slow, the rest would keep the student waiting as long.
    if (!each(result) || ending.kind === "slow") break;
  }
  return null;
}

/** @param {TestResult} result */
export function drawResult({ passed, call, input, needs, reason, rows, picture }) {
  const heading = make(
    "p",
    {},
    make("strong", {}, passed ? labels.study_test_passed : labels.study_test_failed),
  );
  if (needs.length) heading.append(` ${labels.test_needs} `, make("code", {}, needs.join(", ")));
  if (call) heading.append(" ", make("code", {}, call));
  if (input.length)
    heading.append(` ${labels.test_typed}:`, ...input.flatMap((line) => [" ", make("kbd", {}, line)]));
  const item = make("li", { "data-mark": passed ? "right" : "wrong" }, heading);
  if (passed) return item;
  const shown = rows.filter(([label]) => label !== "test_typed").map(drawRow);
  if (picture) shown.push(drawOverlay(String(picture)));
  item.append(make("p", {}, labels[reason]), make("div", { class: "test-rows" }, ...shown));
  return item;
}

/** @param {VerdictRow} row */
function drawRow([label, text, mark]) {
  if (!text) return make("div", {}, make("p", {}, labels[label]));
  // Python counts characters, not UTF-16 units.
  const part = (/** @type {number[]} */ ...range) => [...text].slice(...range).join("");
  const parts = mark ? [part(0, mark[0]), make("mark", {}, part(...mark)), part(mark[1])] : [text];
  return make("div", {}, make("p", {}, `${labels[label]}:`), make("pre", { tabindex: "0" }, ...parts));
}

/** @param {string} svg */
function drawOverlay(svg) {
  const image = make("img", svgFigure(svg, labels.test_overlay));
  return make(
    "div",
    { class: "test-overlay" },
    image,
    make("p", { "aria-hidden": "true" }, labels.test_overlay),
  );
}
