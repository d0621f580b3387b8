// Puts the deck's controls in the layer, and keeps them true to the slide on show.

import { offerAudience } from "web/deck/audience.js";
import { addLaunchers, edit, showLaunchers } from "web/deck/launchers.js";
import { layer, sectionOf } from "web/deck/layer.js";
import { addPanel, turnPanel } from "web/deck/panel.js";
import { addPicks, offerPicks, turnPicks } from "web/deck/picks.js";
import { addScrolling } from "web/deck/scrolling.js";
import { addTimer, offerTimer } from "web/deck/timer.js";
import { addWork, drafts, offerReset } from "web/deck/work.js";
import { all } from "web/shared/dom.js";
import { page } from "web/shared/page.js";

/** @type {Set<number>} */
const prepared = new Set();

/**
 * A click on a program edits it, unless the click selects text or answers a bug hunt.
 * @param {number} index
 */
function offerEditing(index) {
  const slide = page.slides[index];
  const listings = all(sectionOf(index), ".listing");
  for (const [at, { activity, listing }] of slide?.launchers.entries() ?? []) {
    if (listing === null || slide?.hunts[listing] || !drafts.get(activity)?.editable) continue;
    listings[listing].classList.add("live-editable");
    listings[listing].addEventListener("click", ({ target }) => {
      const line = /** @type {Element} */ (target).closest(".line")?.getAttribute("data-line");
      if (getSelection()?.isCollapsed) edit(at, Number(line) || 1);
    });
  }
}

/**
 * @param {number} index
 * @param {number} before
 */
export function turnTo(index, before) {
  layer.dataset.stage = page.slides[index]?.stage ?? "";
  turnPanel(before);
  turnPicks(before);
  showLaunchers(index);
  offerReset(index === 0);
  if (prepared.has(index)) return;
  prepared.add(index);
  offerEditing(index);
  offerPicks(index);
  offerTimer(sectionOf(index));
}

/** @param {string | null} presentation Marp's key for it, in the presenter view. */
export function addControls(presentation) {
  addLaunchers();
  addWork(layer);
  addTimer();
  addPanel();
  addPicks();
  addScrolling();
  if (presentation !== null) offerAudience(presentation);
}
