// The Run, Edit and Step through buttons of the current slide. They sit where the slide has no text.
/** @import { Slide } from "web/shared/types.js" */

import { currentSlide, layer, placeOf, sectionOf } from "web/deck/layer.js";
import { openProgram, openTrace } from "web/deck/panel.js";
import { warmUp } from "web/runtime/python.js";
import { all, button, make } from "web/shared/dom.js";
import { labels } from "web/shared/page.js";

const onListings = make("div");
/** In the row of the stage's word. */
export const topRow = make("div", { class: "live-top-row" });
const forStarter = make("div", { class: "live-controls" });

/**
 * @param {Slide} slide
 * @param {string} id
 * @param {number} line
 */
export function edit(slide, id, line) {
  warmUp();
  openProgram(slide, id).editor.focus(line);
}

/**
 * @param {Slide} slide
 * @param {string} id
 * @param {number} line
 */
function programButtons(slide, id, line) {
  const run = () => {
    const byKeyboard = layer.contains(document.activeElement);
    const bench = openProgram(slide, id);
    if (byKeyboard) bench.runButton.focus();
    bench.run();
  };
  return [
    button(labels.run_code, run, { class: "live-chip live-run" }),
    button(labels.edit_code, () => edit(slide, id, line), { class: "live-chip" }),
  ];
}

/**
 * @param {Slide} slide
 * @param {HTMLElement} listing
 * @param {number} index
 */
function listingButtons(slide, listing, index) {
  const { program } = listing.dataset;
  const trace = slide.listings[index]?.trace ?? null;
  const line = Number(all(listing, ".line")[0]?.dataset.line) || 1;
  const controls = make("div", { class: "live-controls live-on-listing" });
  if (program !== undefined) controls.append(...programButtons(slide, program, line));
  if (trace !== null) {
    const step = () => openTrace(slide, trace).nextButton.focus();
    controls.append(button(labels.step_through, step, { class: "live-chip" }));
  }
  return controls;
}

function placeOnListings() {
  const listings = all(sectionOf(currentSlide()), ".listing");
  for (const [index, controls] of all(onListings, ".live-controls").entries()) {
    const { top, right } = placeOf(listings[index]);
    Object.assign(controls.style, { top: `${top}px`, left: `${right}px` });
  }
}

/**
 * @param {Slide | null} slide
 * @param {HTMLElement} section
 */
export function showLaunchers(slide, section) {
  const listings = all(section, ".listing");
  onListings.replaceChildren(...(slide ? listings.map((it, index) => listingButtons(slide, it, index)) : []));
  forStarter.replaceChildren(
    ...(slide && slide.starter !== null ? programButtons(slide, slide.starter, 1) : []),
  );
  placeOnListings();
}

export function addLaunchers() {
  topRow.append(forStarter);
  layer.append(onListings, topRow);
  // Text moves a little when its font arrives.
  document.fonts.addEventListener("loadingdone", placeOnListings);
}
