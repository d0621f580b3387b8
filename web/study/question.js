// A question of the study page: it marks an attempt, then gives the answer and its reason.

import { Stepper } from "web/editor/stepper.js";
import { fieldsOf } from "web/marking/fields.js";
import { markAnswer, markByKey } from "web/marking/questions.js";
import { warmUp } from "web/runtime/python.js";
import { all, one } from "web/shared/dom.js";
import { labels, page } from "web/shared/page.js";
import { count, offerHints, setMark, showVerdict } from "web/study/card.js";
import { savedWork } from "web/study/saved.js";

/** These are marked part by part, so a student can mend a wrong attempt before looking at the answer. */
const IN_PARTS = ["cells", "gaps", "order", "pairs"];

/** @param {HTMLElement} card */
export function setUpQuestion(card) {
  const question = page.questions[card.dataset.question ?? ""];
  const inParts = IN_PARTS.includes(question.response);
  const root = one(card, ".fields");
  const fields = fieldsOf(root);
  const [answer] = /** @type {HTMLDetailsElement[]} */ (all(card, ":scope > .answer"));
  const [agrees] = /** @type {HTMLInputElement[]} */ (all(card, ".agrees"));
  const { work, save } = savedWork(card, inParts || question.response === "line");

  /** @type {Record<string, string>} */
  const verdicts = {
    right: labels.marked_right,
    works: labels.marked_works,
    wrong: labels.marked_wrong,
    given: answer ? labels.study_compare : labels.study_noted,
  };

  /** @type {boolean[]} */
  let parts = [];

  function draw() {
    const { mark } = work;
    showVerdict(card, verdicts[mark ?? ""] ?? "", mark === "given" ? undefined : mark);
    for (const marked of all(root, "[data-mark]")) setMark(marked);
    if (mark && question.key.length) {
      for (const [at, holder] of fields.holders().entries()) {
        if (at < parts.length) setMark(holder, parts[at] ? "right" : "wrong");
      }
    }
    if (agrees) agrees.checked = mark === "right";
    if (answer) answer.hidden = !work.attempted;
    if (answer && mark && !(inParts && mark === "wrong")) answer.open = true;
    count("question", card, Boolean(work.attempted));
  }

  /** @param {string[]} values */
  async function markOf(values) {
    showVerdict(card, labels.study_checking);
    const marks =
      question.response === "line" ? markByKey(question, values) : await markAnswer(question, values);
    parts = marks?.parts ?? [];
    return marks?.mark;
  }

  async function check() {
    const values = fields.read();
    if (!values.some((value) => value.trim())) return showVerdict(card, labels.study_answer_first);
    const mark = await markOf(values);
    const unchanged = JSON.stringify(values) === JSON.stringify(fields.read());
    if (mark && unchanged) save({ values, mark, attempted: true });
    draw();
  }

  root.addEventListener("input", () => {
    if (question.finished !== null) warmUp();
    save({ values: fields.read(), mark: undefined });
    draw();
  });
  root.addEventListener("keydown", (event) => {
    const inOneLine = /** @type {Element} */ (event.target).matches('input, textarea[rows="1"]');
    if (event.key !== "Enter" || event.isComposing || event.shiftKey || !inOneLine) return;
    event.preventDefault();
    // In a table or a program, Enter goes on to the next empty field.
    const empty = all(root, "input:not([type])").find(
      (it) => it !== event.target && !(/** @type {HTMLInputElement} */ (it).value),
    );
    if (empty) empty.focus();
    else check();
  });
  one(card, ".check").addEventListener("click", check);
  agrees?.addEventListener("change", () => {
    save({ mark: agrees.checked ? "right" : "given" });
    draw();
  });
  if (question.trace)
    one(card, ".trace").append(new Stepper(card.dataset.work ?? "", question.trace).element);
  if (work.values) fields.fill(work.values);
  offerHints(card, work.hints ?? 0, save);
  draw();
}
