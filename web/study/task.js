// A task of the study page: an editor and a box for words. Its tests mark it, or else the student ticks it off.
/** @import { TestResult } from "web/marking/tests.js" */
/** @import { Piece } from "web/shared/store.js" */
/** @import { Draft } from "web/editor/draft.js" */
/** @import { TestCase } from "web/shared/types.js" */
/** @import { Attempt, Work } from "web/study/work.js" */

import { noticeOf } from "web/editor/endings.js";
import { drawResult, runTests } from "web/marking/tests.js";
import { all, one } from "web/shared/dom.js";
import { labels, page } from "web/shared/page.js";
import { colourOf, noteLooking, offerHints, showVerdict, wordsOf } from "web/study/card.js";
import { addEditor } from "web/study/program.js";
import { setStanding } from "web/study/progress.js";
import { savedWork } from "web/study/saved.js";
import { offerVersions } from "web/study/versions.js";
import { attemptAt, withAttempt } from "web/study/work.js";

/**
 * @param {HTMLElement} card
 * @param {Piece<Work>} saved
 */
function offerNotes(card, saved) {
  const box = /** @type {HTMLTextAreaElement} */ (one(card, ".notes"));
  const load = () => {
    const { notes = "" } = saved.work;
    if (box.value !== notes) box.value = notes;
  };
  box.addEventListener("input", () => saved.save({ notes: box.value }));
  saved.watch(load);
  load();
}

/**
 * @param {HTMLElement} card
 * @param {Piece<Work>} saved
 */
function markByTick(card, saved) {
  const tick = /** @type {HTMLInputElement} */ (one(card, ".done"));
  function draw() {
    const { done, attempts } = saved.work;
    // Earlier pages saved the tick as a mark.
    tick.checked = done ?? attempts.some(({ mark }) => mark === "right");
    setStanding(card, {
      counts: { task: tick.checked },
      verdict: tick.checked ? labels.study_ticked : labels.study_not_ticked,
      mark: tick.checked ? "right" : undefined,
      attempts: [],
    });
  }
  tick.addEventListener("change", () => {
    saved.save({ done: tick.checked });
    draw();
  });
  saved.watch(draw);
  draw();
}

/**
 * @param {HTMLElement} card
 * @param {Piece<Work>} saved
 * @param {Draft} draft
 * @param {TestCase[]} tests
 */
function markByTests(card, saved, draft, tests) {
  const list = one(card, ".results");
  /** @type {{source: string, results: TestResult[]} | null} The tests that are running, with their results so far. */
  let round = null;

  /** @param {Attempt | undefined} attempt */
  function scoreOf(attempt) {
    if (!attempt || attempt.outdated || (!attempt.results && attempt.mark !== "right"))
      return wordsOf(attempt);
    const passed = attempt.results?.filter((it) => it.passed).length ?? tests.length;
    return `${labels.study_tests_passed}: ${passed} / ${tests.length}`;
  }

  function draw() {
    const { work } = saved;
    const attempt = attemptAt(work, [draft.source]);
    if (round?.source !== draft.source) round = null;
    if (round) showVerdict(card, labels.study_checking);
    else showVerdict(card, scoreOf(attempt), colourOf(attempt));
    list.replaceChildren(...((round ?? attempt)?.results ?? []).map(drawResult));
    setStanding(card, {
      counts: { task: attempt?.mark === "right" },
      verdict: scoreOf(attempt) || (draft.edited ? labels.study_not_checked : ""),
      mark: colourOf(attempt),
      seen: attempt?.seen,
      attempts: work.attempts.map((it) => ({
        attempt: it,
        verdict: scoreOf(it),
        answer: it.values?.[0] ?? "",
      })),
    });
  }

  async function check() {
    const { source } = draft;
    /** @type {TestResult[]} */
    const results = [];
    const mine = { source, results };
    round = mine;
    draw();
    const obstacle = await runTests(draft.program, source, tests, (result) => {
      results.push(result);
      draw();
      return round === mine;
    });
    if (round !== mine) return;
    round = null;
    const mark = results.filter((it) => it.passed).length === tests.length ? "right" : "wrong";
    if (!obstacle) saved.save({ attempts: withAttempt(saved.work, { values: [source], mark, results }) });
    draw();
    if (obstacle && noticeOf(obstacle)) showVerdict(card, noticeOf(obstacle));
  }

  one(card, ".check").addEventListener("click", check);
  draft.watch(draw);
  draw();
}

/** @param {HTMLElement} card */
export function setUpTask(card) {
  const tests = page.tests[card.dataset.task ?? ""];
  const saved = savedWork(card);
  const [place] = all(card, "[data-starter]");
  const draft = place && addEditor(place, page.programs[place.dataset.starter ?? ""], saved);
  const isTested = tests.length > 0 && draft?.editable;
  one(card, isTested ? ".tick" : ".check").remove();
  if (isTested) markByTests(card, saved, draft, tests);
  else markByTick(card, saved);
  offerNotes(card, saved);
  offerHints(card, saved);
  noteLooking(card, saved);
  offerVersions(card, saved);
}
