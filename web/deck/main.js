// The script of slides.html. Most of it is the controls, which a title slide seldom needs, so they load on demand.

import { currentSlide, followSlides } from "web/deck/layer.js";
import { store } from "web/deck/saved.js";
import { startInBackground } from "web/runtime/workers.js";
import { joinWindows } from "web/shared/mirror.js";
import { page } from "web/shared/page.js";

const view = document.body.dataset.bespokeView ?? "";
/** @type {string} */
const presentation = history.state?.marpBespokeSyncKey ?? "";

/** @type {typeof import("web/deck/controls.js") | null} */
let controls = null;
let isWanted = false;

async function loadControls() {
  if (isWanted) return;
  isWanted = true;
  controls = await import("web/deck/controls.js");
  controls.addControls(view === "presenter" ? presentation : null);
  controls.turnTo(currentSlide(), -1);
}

// The overview and the presenter's picture of the next slide are this same page, and need no controls.
if (["", "presenter"].includes(view)) {
  // Going to a slide by its address drops the key, and a reload would then part the windows.
  addEventListener("hashchange", () => history.replaceState({ marpBespokeSyncKey: presentation }, ""));
  followSlides((slide, before) => {
    if (controls) controls.turnTo(slide, before);
    else if (page.slides[slide]) loadControls();
  });
  // The title slide offers to reset saved edits, and shows a timer that another window has started.
  if (view === "presenter" || store.names().length) loadControls();
  addEventListener("storage", loadControls);
  joinWindows(presentation);
  startInBackground();
}
