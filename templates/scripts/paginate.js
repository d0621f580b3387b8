// Sees to it that no page is nearly empty. It runs only in the browser that prints the PDF.
// A script cannot see pages, but columns of a page's size break in the same places.
(async () => {
  const NEARLY_EMPTY = 0.25;
  const BARE = 0.18;
  const WORTH_A_PAGE = 0.4; // Smaller type is tried when the last page holds less.
  const SMALLER_TYPE = [0.97, 0.94, 0.91];
  const MOST_ROUNDS = 5;
  const SLACK = 2; // Pixels by which a printed page may differ from its stated size.

  const root = document.documentElement;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const width = Number.parseFloat(getComputedStyle(root).getPropertyValue("--page-width"));
  const height = Number.parseFloat(getComputedStyle(root).getPropertyValue("--page-height")) - SLACK;
  const all = (/** @type {string} */ selector) =>
    /** @type {HTMLElement[]} */ ([...main.querySelectorAll(selector)]);
  const keeps = all(".keep");
  const pieces = all("h1, h2, h3, p, li, tr, .line, .space > div");

  /** For each page, how far down it is filled (from 0 to 1) and the pieces that start on it. */
  function measure() {
    const origin = main.getBoundingClientRect();
    /** @type {{filled: number, starts: {piece: HTMLElement, top: number}[]}[]} */
    const pages = [];
    for (const piece of pieces) {
      for (const [index, box] of [...piece.getClientRects()].entries()) {
        const number = Math.floor((box.left + box.width / 2 - origin.left) / width);
        while (pages.length <= number) pages.push({ filled: 0, starts: [] });
        pages[number].filled = Math.max(pages[number].filled, (box.bottom - origin.top) / height);
        if (index === 0) pages[number].starts.push({ piece, top: (box.top - origin.top) / height });
      }
    }
    return pages;
  }

  /** The outermost of the blocks round `piece` that stay on one page. */
  function keeper(/** @type {Element} */ piece) {
    let found = null;
    for (let keep = piece.closest(".keep"); keep; keep = keep.parentElement?.closest(".keep") ?? null) {
      found = keep;
    }
    return /** @type {HTMLElement | null} */ (found);
  }

  /** Code breaks with its block, so that its last lines can go over with the question. */
  function release(/** @type {Element} */ keep) {
    for (const it of [keep, ...keep.querySelectorAll(":scope > .listing")]) it.classList.remove("keep");
  }

  /** Lets a block break when it is taller than a page, or would leave the page before it nearly empty. */
  function paginate(/** @type {number} */ scale) {
    root.style.setProperty("--scale", String(scale));
    for (const keep of keeps) keep.classList.add("keep");
    // From the outside in, because a block may be broken only for the sake of one round it.
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const tall = all(".keep").filter((keep) => keeper(keep) === keep && keep.getClientRects().length > 1);
      if (!tall.length) break;
      for (const keep of tall) release(keep);
    }
    let pages = measure();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const pushed = pages
        .filter((_, number) => number > 0 && pages[number - 1].filled < NEARLY_EMPTY)
        .flatMap((page) => page.starts.map(({ piece }) => keeper(piece)).find(Boolean) ?? []);
      if (!pushed.length) break;
      for (const keep of pushed) release(keep);
      pages = measure();
    }
    return pages;
  }

  /** Finds the latest place on the page before the last from which enough would move over. */
  function earlierBreak(/** @type {ReturnType<typeof measure>} */ pages) {
    const [before, last] = pages.slice(-2);
    for (const { piece, top } of [...before.starts].reverse()) {
      const block = keeper(piece) ?? piece;
      const opens = block === piece || block.querySelector("h2, h3, p, li, tr, .line") === piece;
      const previous = pieces[pieces.indexOf(piece) - 1];
      const strands =
        previous?.matches("h2, h3, .caption, .prompt, .verdict, .headline *, thead tr") ||
        getComputedStyle(block).breakBefore === "avoid";
      const filled = last.filled + before.filled - top;
      if (top < NEARLY_EMPTY || filled > 0.9) break;
      if (opens && !strands && filled >= NEARLY_EMPTY) return block;
    }
    return null;
  }

  function fit() {
    const pages = paginate(1);
    const last = pages[pages.length - 1].filled;
    if (pages.length < 2 || last >= WORTH_A_PAGE) return;
    for (const scale of SMALLER_TYPE) {
      const fewer = paginate(scale);
      if (fewer.length < pages.length && fewer[fewer.length - 1].filled >= NEARLY_EMPTY) return;
    }
    const same = paginate(1);
    if (last >= NEARLY_EMPTY) return;
    let block = earlierBreak(same);
    // Splitting a program that would fit on a page is the last resort.
    const whole = keeper(same[same.length - 2].starts.at(-1)?.piece ?? main);
    if (!block && whole && last < BARE) {
      release(whole);
      block = earlierBreak(same);
    }
    block?.style.setProperty("break-before", "page");
  }

  main.style.cssText = `width:${width}px;height:${height}px;columns:${width}px;column-gap:0;column-fill:auto`;
  main.getBoundingClientRect(); // Layout is what starts the fonts loading.
  await document.fonts.ready;
  try {
    fit();
  } finally {
    main.style.cssText = "";
  }
})();
