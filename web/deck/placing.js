// Finds the place on the current slide where a card hides least.

import { currentSlide, placeOf, sectionOf } from "web/deck/layer.js";
import { all } from "web/shared/dom.js";

/** @typedef {{top: number, bottom: number, left: number, right: number}} Place */

const AREA = { top: 56, bottom: 712, left: 56, right: 1224 };
const [GAP, STRIDE] = [8, 8];
const WIDTHS = [1168, 860, 660, 568, 480, 380];
const SIZES = [26, 22];
/** What it costs to hide a square pixel of each. The class needs the code and the options to follow the reason. */
const COSTS = { clicked: 10_000, code: 1000, option: 30, question: 10, other: 3, frame: 0.3 };
/** For each pixel of distance from what was clicked, and of type below the largest. */
const [FAR, SMALL] = [10, 1500];

/**
 * Lists what the slide shows. A line of code ends with its text, so a card may stand beside a short one.
 * @param {HTMLElement} clicked
 * @returns {[Place, number][]}
 */
function obstacles(clicked) {
  const section = sectionOf(currentSlide());
  /** @type {(selector: string, cost: number) => [Place, number][]} */
  const boxes = (selector, cost) => all(section, selector).map((it) => [placeOf(it), cost]);
  /** @type {[Place, number][]} */
  const lines = all(section, ".listing .line").map((line) => {
    const text = document.createRange();
    text.selectNodeContents(line);
    const whole = placeOf(line);
    return [{ ...whole, right: Math.max(placeOf(text).right, whole.left) }, COSTS.code];
  });
  return [
    [placeOf(clicked), COSTS.clicked],
    ...lines,
    ...boxes(".option", COSTS.option),
    ...boxes(".prompt", COSTS.question),
    ...boxes("p, li, table, img, .listing, .output", COSTS.other),
    ...boxes("h2, footer", COSTS.frame),
  ];
}

/**
 * Gives how far two places overlap, across and down. It is negative for the space between them.
 * @param {Place} one
 * @param {Place} other
 */
function overlap(one, other) {
  return [
    Math.min(one.right, other.right) - Math.max(one.left, other.left),
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top),
  ];
}

/**
 * @param {Place} place
 * @param {[Place, number][]} shown The first is what was clicked.
 */
function costOf(place, shown) {
  let cost = FAR * Math.hypot(...overlap(place, shown[0][0]).map((length) => Math.min(length, 0)));
  for (const [obstacle, each] of shown) {
    const [across, down] = overlap(place, obstacle).map((length) => Math.max(length + GAP, 0));
    cost += across * down * each;
  }
  return cost;
}

/**
 * @param {HTMLElement} card
 * @param {HTMLElement} clicked
 */
export function placeCard(card, clicked) {
  const shown = obstacles(clicked);
  const [near] = shown[0];
  // A long reason scrolls, so that it always fits on one side of what was clicked.
  const tallest = Math.max(near.top - AREA.top, AREA.bottom - near.bottom) - GAP;
  let best = { cost: Number.POSITIVE_INFINITY, style: {} };
  for (const size of SIZES) {
    for (const widest of WIDTHS) {
      const shape = { fontSize: `${size}px`, maxWidth: `${widest}px`, maxHeight: `${tallest}px` };
      Object.assign(card.style, shape);
      const { offsetWidth: width, offsetHeight: height } = card;
      const isCut =
        height >= Math.floor(tallest) || [...card.children].some((it) => it.scrollWidth > it.clientWidth + 1);
      if (isCut && widest < WIDTHS[0]) continue;
      const last = AREA.right - width;
      for (const left of [Math.min(near.left, last), last, AREA.left]) {
        for (let top = AREA.top; top + height <= AREA.bottom + STRIDE; top += STRIDE) {
          const place = { left, top, right: left + width, bottom: top + height };
          const cost = costOf(place, shown) + SMALL * (SIZES[0] - size);
          if (cost < best.cost) best = { cost, style: { ...shape, left: `${left}px`, top: `${top}px` } };
        }
      }
    }
  }
  Object.assign(card.style, best.style);
}
