// The handout or the answers. A save changes the open page in place, so it keeps its scroll position.
/** @import { Version } from "web/preview/types.js" */

import { editedPart } from "web/preview/edited.js";
import { Pane, Unavailable } from "web/preview/pane.js";
import { all } from "web/shared/dom.js";

const PARTS = "main header, main section";

/** @param {HTMLElement[]} parts */
const formsOf = (parts) => parts.map((part) => [part.textContent ?? "", part.innerHTML]);

/** @param {Element} part */
function inView(part) {
  const { top, bottom } = part.getBoundingClientRect();
  return bottom > 0 && top < (part.ownerDocument.defaultView?.innerHeight ?? 0);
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
    if (earlier && page) return this.#replace(page, await this.#fetch(name));
    await this.load(this.address(name), (loaded) => {
      const title = version.edited?.slide && version.edited.title;
      const heading = title && all(loaded, "section h2").find((it) => it.textContent?.endsWith(title));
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
    if (!page.head.isEqualNode(next.head)) page.head.replaceWith(next.head);
    if (page.body.isEqualNode(next.body)) return;
    page.body.replaceWith(next.body);
    page.defaultView?.scrollTo(0, top);
    const after = all(page, PARTS);
    const piece = (/** @type {number} */ part) => changedPiece(after[part], before[part]);
    const edited = editedPart(formsOf(before), formsOf(after), (part) => inView(piece(part)));
    if (edited !== null && !inView(piece(edited))) scrollTo(piece(edited));
  }
}
