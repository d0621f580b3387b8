// The handout or the answers. A save changes the open page in place, so it keeps its scroll position.
/** @import { Version } from "web/preview/types.js" */

import { editedPart } from "web/preview/edited.js";
import { Pane, Unavailable } from "web/preview/pane.js";
import { all } from "web/shared/dom.js";

const PARTS = "main header, main section";

/** @param {HTMLElement[]} parts */
const formsOf = (parts) => parts.map((part) => [part.textContent ?? "", part.innerHTML]);

/**
 * A sliver at the pane's edge does not count.
 * @param {Element} part
 */
function inView(part) {
  const { top, bottom, height } = part.getBoundingClientRect();
  const room = part.ownerDocument.defaultView?.innerHeight ?? 0;
  return Math.min(bottom, room) - Math.max(top, 0) >= Math.min(height, room / 2) - 1;
}

/**
 * @param {Document} page
 * @param {Version} version
 */
function editedHeading(page, { edited }) {
  const title = edited?.title;
  return title ? all(page, "section h2").find((it) => it.textContent?.endsWith(title)) : undefined;
}

/**
 * A step can be taller than the pane, so this finds the piece of it that changed.
 * @param {Element} now
 * @param {Element | undefined} was
 * @returns {Element}
 */
function changedPiece(now, was) {
  const index = [...now.children].findIndex((child, at) => !child.isEqualNode(was?.children[at] ?? null));
  if (!was || index < 0 || now.matches("p, li, tr, h2, .line")) return now;
  return changedPiece(now.children[index], was.children[index]);
}

/**
 * Unlike scrollIntoView, this leaves the preview's own page still.
 * @param {Element} piece
 */
function scrollTo(piece) {
  const view = piece.ownerDocument.defaultView;
  view?.scrollBy(0, piece.getBoundingClientRect().top - view.innerHeight / 4);
}

export class Sheet extends Pane {
  /**
   * @param {string} name
   * @param {Version} version
   * @param {Version | null} earlier
   */
  async update(name, version, earlier) {
    const page = this.frame?.contentDocument;
    if (earlier && page) {
      const missedSaves = this.previous && this.previous.id !== earlier.id;
      this.#replace(page, await this.#fetch(name));
      const heading = missedSaves && editedHeading(page, version);
      if (heading) scrollTo(heading);
      return;
    }
    await this.load(this.address(name), (loaded) => {
      const heading = editedHeading(loaded, version);
      if (heading) scrollTo(heading);
    });
  }

  /** @param {string} name */
  async #fetch(name) {
    const text = await fetch(this.address(name))
      .then((reply) => (reply.ok ? reply.text() : ""))
      .catch(() => "");
    if (!text) throw new Unavailable();
    return new DOMParser().parseFromString(text, "text/html");
  }

  /**
   * @param {Document} page
   * @param {Document} next
   */
  #replace(page, next) {
    const [before, top] = [all(page, PARTS), page.defaultView?.scrollY ?? 0];
    page.documentElement.lang = next.documentElement.lang;
    page.documentElement.dir = next.documentElement.dir;
    if (!page.head.isEqualNode(next.head)) page.head.replaceWith(next.head);
    if (page.body.isEqualNode(next.body)) return;
    page.body.replaceWith(next.body);
    page.defaultView?.scrollTo(0, top);
    const after = all(page, PARTS);
    const piece = (/** @type {number} */ part) => changedPiece(after[part], before[part]);
    const edited = editedPart(formsOf(before), formsOf(after), (part) => inView(piece(part)));
    if (edited === null) return;
    // A new step is shown whole, and not just its heading.
    const shown = after.length > before.length ? after[edited] : piece(edited);
    if (!inView(shown)) scrollTo(shown);
  }
}
