// The buttons of the current slide that open an editor, a puzzle or the stepper. They sit where it has no text.
/** @import { Draft } from "web/editor/draft.js" */
/** @import { Launcher } from "web/shared/types.js" */

import { currentSlide, layer, placeOf, sectionOf, topRow } from "web/deck/layer.js";
import { openPanel } from "web/deck/panel.js";
import { drafts } from "web/deck/work.js";
import { Workbench } from "web/editor/workbench.js";
import { all, button, make } from "web/shared/dom.js";
import { labels, page } from "web/shared/page.js";

const onListings = make("div");
const unlisted = make("div", { class: "live-controls" });
/** @type {(() => void)[]} These keep the slide's buttons true to its drafts. */
let drawers = [];

/**
 * @param {string} text
 * @param {() => void} action
 * @param {Record<string, string>} [attributes]
 */
const chip = (text, action, attributes) => button(text, action, { class: "live-chip", ...attributes });

/**
 * @param {number} index Of the slide's launcher.
 * @param {number} line
 */
export function edit(index, line) {
  const bench = openPanel(index);
  if (bench instanceof Workbench) bench.edit(line);
}

/**
 * The slide always lists the lesson's code, so Run says when it would run something else.
 * @param {Draft} draft
 * @param {number} index
 * @param {number} line
 */
function programButtons(draft, index, line) {
  const run = chip("", () => {
    const byKeyboard = layer.contains(document.activeElement);
    const bench = openPanel(index);
    if (!(bench instanceof Workbench)) return;
    if (byKeyboard) bench.runButton.focus();
    bench.run();
  });
  run.classList.add("live-run");
  const reset = chip(labels.reset_code, () => {
    if (document.activeElement === reset) run.focus();
    draft.reset();
  });
  drawers.push(() => {
    run.textContent = draft.edited ? labels.run_edited : labels.run_code;
    run.classList.toggle("live-changed", draft.edited);
    reset.hidden = !draft.edited;
  });
  return draft.editable ? [run, chip(labels.edit_code, () => edit(index, line)), reset] : [run];
}

/**
 * @param {Launcher} launcher
 * @param {number} index
 * @param {number} line The first that the slide lists.
 */
function buttonsOf({ activity }, index, line) {
  const draft = drafts.get(activity);
  if (draft) return programButtons(draft, index, line);
  const text = page.activities[activity].kind === "trace" ? labels.step_through : labels.try_puzzle;
  return [chip(text, () => openPanel(index).focus())];
}

/** @param {[number, Launcher][]} launchers */
function unlistedButtons(launchers) {
  if (launchers.length < 2) return launchers.flatMap(([index, launcher]) => buttonsOf(launcher, index, 1));
  // The row has room for one button to a task.
  const editable = launchers.filter(([, { activity }]) => drafts.get(activity)?.editable);
  return editable.map(([index, { task }], at) => {
    const name = `${labels.edit_code} ${task}`;
    return chip(at ? String(task) : name, () => edit(index, 1), { "aria-label": name });
  });
}

function placeOnListings() {
  const listings = all(sectionOf(currentSlide()), ".listing");
  for (const [index, controls] of all(onListings, ".live-controls").entries()) {
    const { top, right } = placeOf(listings[index]);
    Object.assign(controls.style, { top: `${top}px`, left: `${right}px` });
  }
}

function draw() {
  for (const drawer of drawers) drawer();
}

/** @param {number} slide */
export function showLaunchers(slide) {
  const launchers = [...(page.slides[slide]?.launchers ?? []).entries()];
  const on = (/** @type {number | null} */ listing) => launchers.filter(([, it]) => it.listing === listing);
  drawers = [];
  const controls = all(sectionOf(slide), ".listing").map((listing, at) => {
    const line = Number(all(listing, ".line")[0]?.dataset.line) || 1;
    const buttons = on(at).flatMap(([index, launcher]) => buttonsOf(launcher, index, line));
    return make("div", { class: "live-controls live-on-listing" }, ...buttons);
  });
  onListings.replaceChildren(...controls);
  unlisted.replaceChildren(...unlistedButtons(on(null)));
  draw();
  placeOnListings();
}

export function addLaunchers() {
  topRow.prepend(unlisted);
  layer.prepend(onListings);
  for (const draft of drafts.values()) draft.watch(draw);
  // Text moves a little when its font arrives.
  document.fonts.addEventListener("loadingdone", placeOnListings);
}
