// The teacher's slides.html, with the current slide's notes under it.
/** @import { Outline, Version } from "web/preview/types.js" */

import { editedPart } from "web/preview/edited.js";
import { Pane } from "web/preview/pane.js";
import { parseSlide, patchDeck } from "web/preview/patch.js";
import { all, one } from "web/shared/dom.js";

const FRAMES = "svg.bespoke-marp-slide";

/** @param {Element} frame */
const isActive = (frame) => frame.classList.contains("bespoke-marp-active");

/**
 * Without the footer and the slide's own classes, which change on every slide when a step is added.
 * @param {Outline} outline
 * @param {Outline} other Slides that are the same in both need no reading.
 */
function formsOf(outline, other) {
  return outline.slides.map((html, index) => {
    const notes = outline.notes[index];
    if (html === other.slides[index]) return [notes, ""];
    const slide = parseSlide(html);
    slide.querySelector("footer")?.remove();
    return [`${slide.textContent?.trim()}${notes}`, slide.querySelector("section")?.innerHTML.trim() ?? ""];
  });
}

export class Slides extends Pane {
  /** The version that the open page holds, which may be newer than the one that was asked for. */
  #holds = "";

  get #current() {
    return Math.max(this.inside(FRAMES).findIndex(isActive), 0);
  }

  /**
   * @param {string} name
   * @param {Version} version
   * @param {Version | null} earlier
   */
  async update(name, version, earlier) {
    const [before, after, page] = [earlier?.outline, version.outline, this.frame?.contentDocument];
    let target = version.edited?.slide ?? 0;
    if (before && after && page) {
      const current = this.#current;
      const last = this.previous?.outline ?? before;
      target = editedPart(formsOf(last, after), formsOf(after, last), (it) => it === current) ?? current;
      if (this.#holds === earlier?.id && patchDeck(page, before, after)) {
        this.#holds = version.id;
        if (target !== current) page.location.replace(`${page.location.pathname}#${target + 1}`);
        return;
      }
    }
    // Marp turns to the slide in the address from a timer, which is set before this one.
    const turned = (/** @type {Document} */ it) => new Promise((done) => it.defaultView?.setTimeout(done));
    const loaded = await this.load(`${this.address(name)}#${target + 1}`, turned);
    this.#holds = loaded.querySelector("meta[name=lessonkit-version]")?.getAttribute("content") ?? "";
    const observer = new MutationObserver(() => this.updated());
    for (const frame of all(loaded, FRAMES)) observer.observe(frame, { attributeFilter: ["class"] });
    if (document.activeElement === document.body) this.frame?.contentWindow?.focus();
  }

  updated() {
    const [outline, current] = [this.shown?.version.outline, this.#current];
    one(document, "#count").textContent = outline ? `${current + 1} of ${outline.slides.length}` : "";
    one(document, "#notes").textContent = outline?.notes[current]?.replace(/\n+/, "\n") ?? "";
  }
}
