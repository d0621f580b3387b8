// Puts changed slides into an open deck, where that gives just what loading it again would.
/** @import { Outline } from "web/preview/types.js" */
import { all } from "web/shared/dom.js";

/** What the deck's scripts have put listeners on, or hold on to. */
const WIRED = ".listing, .options, .minutes, [data-marpit-fragment]";

/** @param {string} html One slide. */
export function parseSlide(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return /** @type {Element} */ (holder.content.firstElementChild);
}

/** @param {Element} slide */
const wired = (slide) => all(slide, WIRED).filter((part) => !part.parentElement?.closest(WIRED));

/**
 * @param {Document} page Shows `before`.
 * @param {Outline} before
 * @param {Outline} after
 * @returns {boolean} False, with nothing changed, if the deck must be loaded again.
 */
export function patchDeck(page, before, after) {
  const frames = all(page, "svg.bespoke-marp-slide");
  if (before.frame !== after.frame || frames.length !== after.slides.length) return false;
  const changes = [...frames.keys()]
    .filter((index) => before.slides[index] !== after.slides[index])
    .map((index) => ({
      frame: frames[index],
      was: parseSlide(before.slides[index]),
      now: parseSlide(after.slides[index]),
    }));
  const markup = (/** @type {Element} */ slide) => JSON.stringify(wired(slide).map((it) => it.outerHTML));
  if (changes.some(({ was, now }) => markup(was) !== markup(now))) return false;
  for (const { frame, now } of changes) {
    const live = wired(frame);
    for (const [index, part] of wired(now).entries()) part.replaceWith(live[index]);
    frame.replaceChildren(...now.childNodes);
  }
  page.dispatchEvent(new CustomEvent("lessonkit-briefs", { detail: after.briefs }));
  // The overview is a copy of the deck, which Marp makes again when it finds it gone.
  page.querySelector(".bespoke-marp-overview")?.remove();
  // The deck places its Run buttons again whenever a font may have moved its text.
  page.fonts.dispatchEvent(new Event("loadingdone"));
  return true;
}
