// A task of the study page: an editor, marked by the task's tests where it has some.
/** @import { Ending, TestCase } from "web/shared/types.js" */

import { cannotRunHere, noticeOf } from "web/editor/endings.js";
import { Workbench } from "web/editor/workbench.js";
import { run } from "web/runtime/python.js";
import { all, make, one } from "web/shared/dom.js";
import { labels, page } from "web/shared/page.js";
import { count, offerHints, showVerdict } from "web/study/card.js";
import { savedWork } from "web/study/saved.js";

const MOST_QUOTED = 2000;

/**
 * @param {TestCase} test
 * @param {Ending} ending
 */
function resultOf(test, ending) {
  const verdict = make("strong", {}, ending.passed ? labels.study_test_passed : labels.study_test_failed);
  const call = test.call === null ? [] : [make("code", {}, test.call)];
  const typed = test.input.flatMap((line) => [" ", make("kbd", {}, line)]);
  const heading = make("p", {}, verdict, " ", ...call);
  if (typed.length) heading.append(` ${labels.typed_in}`, ...typed);
  const result = make("li", { "data-mark": ending.passed ? "right" : "wrong" }, heading);
  if (ending.passed) return result;
  const printed = test.output === null ? "" : ending.printed?.slice(0, MOST_QUOTED);
  const got = [printed, ending.result, ending.traceback].filter(Boolean).join("\n");
  const notice = noticeOf(ending) || (got ? "" : labels.study_got_nothing);
  if (notice) result.append(make("p", {}, notice));
  if (got) result.append(make("p", {}, `${labels.study_you_got}:`), make("pre", { tabindex: "0" }, got));
  return result;
}

/** @param {HTMLElement} card */
export function setUpTask(card) {
  const tests = page.tests[card.dataset.task ?? ""];
  const results = one(card, ".results");
  const [place] = all(card, "[data-starter]");
  const [done] = /** @type {HTMLInputElement[]} */ (all(card, ".done"));
  const { work, save } = savedWork(card);

  /** @param {boolean} right */
  function setDone(right) {
    save({ mark: right ? "right" : undefined });
    count("task", card, right);
  }

  /** @param {number} passed */
  function showScore(passed) {
    const mark = passed === tests.length ? "right" : "wrong";
    showVerdict(card, `${labels.study_tests_passed}: ${passed} / ${tests.length}`, mark);
  }

  offerHints(card, work.hints ?? 0, save);
  count("task", card, work.mark === "right");
  if (done) {
    done.checked = work.mark === "right";
    done.addEventListener("change", () => setDone(done.checked));
  }
  if (!place) return;

  const program = page.programs[place.dataset.starter ?? ""];
  /** Goes up whenever results that are on their way become stale. */
  let round = 0;

  function forgetResults() {
    round++;
    results.replaceChildren();
    showVerdict(card, "");
  }

  const bench = new Workbench(card.dataset.work ?? "", program, (source) => {
    if (source === (work.values?.[0] ?? program.source)) return;
    save({ values: source === program.source ? undefined : [source] });
    if (done) return;
    forgetResults();
    setDone(false);
  });
  bench.load(work.values?.[0] ?? program.source);
  place.append(bench.element);
  if (done) return;

  async function check() {
    forgetResults();
    showVerdict(card, labels.study_checking);
    const mine = round;
    let passed = 0;
    for (const test of tests) {
      const ending = await run(program, bench.editor.source, {}, test);
      if (mine !== round) return;
      if (cannotRunHere(ending) || ending.kind === "stopped") return showVerdict(card, noticeOf(ending));
      results.append(resultOf(test, ending));
      passed += Number(Boolean(ending.passed));
      if (ending.kind === "slow") break; // The rest would keep the student waiting as long.
    }
    showScore(passed);
    setDone(passed === tests.length);
  }

  one(card, ".check").addEventListener("click", check);
  if (work.mark === "right") showScore(tests.length);
}
