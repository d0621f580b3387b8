// In the teacher's deck, a click on an option or on a line of a bug hunt says whether it is right, and why.
/** @import { Slide } from "web/shared/types.js" */

import { currentSlide, layer, onEscape, placeOf, sectionOf } from "web/deck/layer.js";
import { makePressable } from "web/deck/pressable.js";
import { all, button, make } from "web/shared/dom.js";
import { mirrored } from "web/shared/mirror.js";
import { labels, page } from "web/shared/page.js";

const [BODY_TOP, BODY_BOTTOM, GAP] = [56, 712, 10];

const card = make("div", { class: "live-why", hidden: "" });
const announcer = make("div", { role: "status" }, card);

/** @typedef {{element: HTMLElement, question: number, value: string}} Target */

/**
 * @param {Slide | null} slide
 * @param {HTMLElement} section
 * @returns {Target[]}
 */
function targetsOf(slide, section) {
  const options = all(section, ".options[data-question] > .option").map((element) => ({
    element,
    question: Number(element.parentElement?.dataset.question),
    value: element.dataset.letter ?? "",
  }));
  const lines = all(section, ".listing").flatMap((listing, index) => {
    const question = slide?.listings[index]?.hunt ?? Number.NaN;
    const written = all(listing, ".line[data-line]").filter((line) => line.textContent?.trim());
    return written.map((element) => ({ element, question, value: element.dataset.line ?? "" }));
  });
  return [...options, ...lines].filter(({ question }) => question in page.answers);
}

/**
 * The card goes under all the question's targets if there is room, and else clear of the one clicked.
 * @param {HTMLElement} clicked
 * @param {HTMLElement[]} others
 */
function placeCard(clicked, others) {
  const { top, bottom } = placeOf(clicked);
  const lowest = Math.max(...others.map((other) => placeOf(other).bottom));
  card.style.maxHeight = "";
  const needs = card.offsetHeight + GAP;
  const [over, under] = [top - BODY_TOP, BODY_BOTTOM - bottom];
  const goesUnder = needs <= under || under >= over;
  card.style.maxHeight = `${(goesUnder ? under : over) - GAP}px`;
  const underAll = Math.min(lowest + GAP, BODY_BOTTOM - card.offsetHeight);
  const highest = Math.min(...others.map((other) => placeOf(other).top));
  const overAll = Math.max(highest - GAP - card.offsetHeight, BODY_TOP);
  card.style.top = `${goesUnder ? underAll : overAll}px`;
}

const show = mirrored("picks", {
  pick(/** @type {number} */ slide, /** @type {number} */ index) {
    if (slide !== currentSlide()) return;
    const targets = targetsOf(page.slides[slide], sectionOf(slide));
    const { element, question, value } = targets[index];
    const { key, why } = page.answers[question];
    const siblings = targets.filter((target) => target.question === question);
    const mark = key.includes(value) ? "right" : "wrong";
    element.dataset.picked = mark;
    const unfound = siblings.some((it) => key.includes(it.value) && !it.element.dataset.picked);
    const more = unfound && element.matches(".option");
    const praise = more ? labels.marked_partly : labels.marked_right;
    const verdict = mark === "wrong" ? labels.marked_wrong : praise;
    const reason = make("div", { class: "live-reason", tabindex: "0" });
    reason.innerHTML = why; // Escaped when the lesson was built.
    const close = button(labels.close_panel, () => show.dismiss(), { class: "live-chip" });
    const controls = make("div", { class: "live-controls" }, close);
    card.replaceChildren(make("p", { class: "live-verdict" }, verdict), controls, ...(why ? [reason] : []));
    card.dataset.mark = mark;
    card.hidden = false;
    placeCard(
      element,
      siblings.map((it) => it.element),
    );
  },
  dismiss() {
    card.hidden = true;
  },
});

/** A question is fresh each time that its slide comes up. */
export function clearPicks() {
  card.hidden = true;
  for (const picked of all(document, "[data-picked]")) delete picked.dataset.picked;
}

/** @param {number} slide */
export function offerPicks(slide) {
  for (const [index, { element }] of targetsOf(page.slides[slide], sectionOf(slide)).entries()) {
    makePressable(element, () => show.pick(slide, index));
  }
}

export function addPicks() {
  layer.append(announcer);
  onEscape(() => !card.hidden, show.dismiss);
}
