// The script of slides.html.

import { addLaunchers, edit, showLaunchers } from "web/deck/launchers.js";
import { followSlides, layer, sectionOf } from "web/deck/layer.js";
import { addPanel, closePanel } from "web/deck/panel.js";
import { addPicks, clearPicks, offerPicks } from "web/deck/picks.js";
import { addTimer, offerTimer } from "web/deck/timer.js";
import { startInBackground } from "web/runtime/workers.js";
import { all } from "web/shared/dom.js";
import { joinWindows } from "web/shared/mirror.js";
import { page } from "web/shared/page.js";

/** @type {Set<number>} */
const prepared = new Set();

/**
 * A click on a program edits it, unless the click selects text or answers a bug hunt.
 * @param {number} index
 */
function offerEditing(index) {
  const slide = page.slides[index];
  for (const [at, listing] of all(sectionOf(index), ".listing").entries()) {
    const { program } = listing.dataset;
    if (!slide || program === undefined || slide.listings[at]?.hunt) continue;
    listing.addEventListener("click", ({ target }) => {
      const line = /** @type {Element} */ (target).closest(".line")?.getAttribute("data-line");
      if (getSelection()?.isCollapsed) edit(slide, program, Number(line) || 1);
    });
  }
}

/** @param {number} index */
function turnTo(index) {
  closePanel();
  clearPicks();
  layer.dataset.stage = page.slides[index]?.stage ?? "";
  showLaunchers(page.slides[index], sectionOf(index));
  if (prepared.has(index)) return;
  prepared.add(index);
  offerEditing(index);
  offerPicks(index);
  offerTimer(sectionOf(index));
}

// The overview and the presenter's picture of the next slide are this same page, and need no controls.
if (["", "presenter"].includes(document.body.dataset.bespokeView ?? "")) {
  joinWindows(history.state?.marpBespokeSyncKey ?? "");
  addLaunchers();
  addTimer();
  addPicks();
  addPanel();
  followSlides(turnTo);
  startInBackground();
}
