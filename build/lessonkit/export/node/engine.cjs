// marp-cli's configuration. The engine is the Marpit that it brings, without Marp Core's extras: lessonkit
// draws code and formulas itself, and Core's emoji and maths would change authors' text or fetch files.
const { Marpit } = require("./packages.cjs").load("@marp-team/marpit");

/** Packing the style sheet takes longer than the slides do, and a course's decks share one. */
const packed = new Map();

class Engine extends Marpit {
  constructor(options = {}) {
    // lessonkit escapes what authors type, so the HTML in a deck is the templates' own.
    const markdown = ["commonmark", { html: true, breaks: true, maxNesting: 100 }];
    super({ inlineSVG: true, ...options, markdown });
    this.markdown.enable(["table", "strikethrough"]);
  }

  renderStyle(theme) {
    const styles = JSON.stringify([this.lastStyles, this.options.container, this.options.inlineSVG]);
    if (packed.size > 16) packed.clear();
    if (!packed.has(styles)) packed.set(styles, super.renderStyle(theme));
    return packed.get(styles);
  }
}

module.exports = { engine: Engine, html: true, bespoke: { transition: false } };
