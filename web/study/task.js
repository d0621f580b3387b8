// A task of the study page: an editor, marked by the task's tests where it has some.

import { Draft } from "web/editor/draft.js";
import { noticeOf } from "web/editor/endings.js";
import { Workbench } from "web/editor/workbench.js";
import { drawResult, runTests } from "web/marking/tests.js";
import { all, one } from "web/shared/dom.js";
import { labels, page } from "web/shared/page.js";
import { count, offerHints, showVerdict } from "web/study/card.js";
import { savedWork } from "web/study/saved.js";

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

  const name = card.dataset.work ?? "";
  const draft = new Draft(program, { name, work, save, watch() {} });
  let { source } = draft;
  draft.watch(() => {
    if (source === draft.source) return;
    source = draft.source;
    if (done) return;
    forgetResults();
    setDone(false);
  });
  place.append(new Workbench(name, draft).element);
  if (done) return;

  async function check() {
    forgetResults();
    showVerdict(card, labels.study_checking);
    const mine = round;
    let passed = 0;
    const obstacle = await runTests(program, draft.source, tests, (result) => {
      if (mine !== round) return false;
      results.append(drawResult(result));
      passed += Number(result.passed);
      return true;
    });
    if (mine !== round) return;
    if (obstacle) return showVerdict(card, noticeOf(obstacle));
    showScore(passed);
    setDone(passed === tests.length);
  }

  one(card, ".check").addEventListener("click", check);
  if (work.mark === "right") showScore(tests.length);
}
