// Sees to it that no page is nearly empty. It runs only in the browser that prints the PDF.
// A script cannot see pages, but columns of a page's size break in the same places.
(async () => {
  const NEARLY_EMPTY = 0.25;
  const BARE = 0.18;
  const WORTH_A_PAGE = 0.4; // Smaller type is tried when the last page holds less.
  const SMALLER_TYPE = [0.97, 0.94, 0.91];
  const PIECES = "h1, h2, h3, p, li, tr, .line, .space > div";
  const MOST_ROUNDS = 5;
  const SLACK = 8; // In pixels. Paper rounds lengths differently from a screen.

  const root = document.documentElement;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const width = Number.parseFloat(getComputedStyle(root).getPropertyValue("--page-width"));
  const height = Number.parseFloat(getComputedStyle(root).getPropertyValue("--page-height")) - SLACK;
  const all = (/** @type {string} */ selector) =>
    /** @type {HTMLElement[]} */ ([...main.querySelectorAll(selector)]);
  const keeps = all(".keep");
  const pieces = all(PIECES);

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

  /** The block that starts with `piece`, if a page can be made to start there. */
  function openedBy(/** @type {HTMLElement} */ piece) {
    const block = keeper(piece) ?? piece;
    const opens = block === piece || block.querySelector(PIECES) === piece;
    return opens && !block.parentElement?.closest(".columns, .cards, .choices, .aside, .headline")
      ? block
      : null;
  }

  const tallness = (/** @type {Element} */ block) =>
    [...block.getClientRects()].reduce((sum, box) => sum + box.height, 0);

  /** Code breaks with its block, so that its last lines can go over with the question. */
  function release(/** @type {Element} */ keep) {
    for (const it of [keep, ...keep.querySelectorAll(":scope > .listing")]) it.classList.remove("keep");
  }

  /** The browser parts a question from its code when that began on an earlier page. */
  function lastLinesBefore(/** @type {Element | undefined} */ piece) {
    const code = piece?.closest(".question.keep, .task.keep")?.previousElementSibling;
    return code ? [...code.querySelectorAll(".line:nth-last-child(3):not(.keep *)")] : [];
  }

  /** Lets a block break when it is taller than a page, or would leave the page before it nearly empty. */
  function paginate(/** @type {number} */ scale) {
    root.style.setProperty("--scale", String(scale));
    for (const keep of keeps) keep.classList.add("keep");
    for (const block of all(".new-page")) block.classList.remove("new-page");
    // From the outside in, because a broken block's height includes the gap at its page's foot.
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const tall = all(".keep").filter((keep) => keeper(keep) === keep && tallness(keep) > height);
      if (!tall.length) break;
      for (const keep of tall) release(keep);
    }
    let pages = measure();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const pushed = pages
        .filter((_, number) => number > 0 && pages[number - 1].filled < NEARLY_EMPTY)
        .flatMap((page) => page.starts.map(({ piece }) => keeper(piece)).find(Boolean) ?? []);
      const parted = pages.flatMap((page) => lastLinesBefore(page.starts[0]?.piece));
      if (!pushed.length && !parted.length) break;
      // One at a time, because each moves all that follows it.
      if (!pushed.length) parted[0].classList.add("new-page");
      for (const keep of pushed) release(keep);
      pages = measure();
    }
    return pages;
  }

  /** Finds the latest place on the page before the last from which enough would move over, or as much as can. */
  function earlierBreak(/** @type {ReturnType<typeof measure>} */ pages) {
    const [before, last] = pages.slice(-2);
    let found = null;
    for (const { piece, top } of [...before.starts].reverse()) {
      const block = openedBy(piece);
      const previous = pieces[pieces.indexOf(piece) - 1];
      const strands =
        previous?.matches("h2, h3, .caption, .prompt, .verdict, .headline *, thead tr") ||
        (block && getComputedStyle(block).breakBefore === "avoid");
      const filled = last.filled + before.filled - top;
      if (top < NEARLY_EMPTY || filled > 0.9) break;
      if (!block || strands) continue;
      found = block;
      if (filled >= NEARLY_EMPTY) break;
    }
    return found;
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
    block?.classList.add("new-page");
  }

  /** Holds the pages to the columns' breaks, where a line more would just have fitted on paper. */
  function pin() {
    for (const [first] of measure()
      .slice(1)
      .map((page) => page.starts)) {
      // Further down, the piece follows the end of a paragraph that began on the page before.
      let block = first && first.top * height < 12 ? openedBy(first.piece) : null;
      block?.classList.add("new-page");
      // Only a break of the browser's own choice drops the margins above it.
      for (; block; block = block.previousElementSibling ? null : block.parentElement)
        block.style.marginTop = "0";
    }
  }

  main.style.cssText = `width:${width}px;height:${height}px;columns:${width}px;column-gap:0;column-fill:auto`;
  main.getBoundingClientRect(); // Layout is what starts the fonts loading.
  await document.fonts.ready;
  try {
    fit();
    pin();
  } finally {
    main.style.cssText = "";
  }
})();
