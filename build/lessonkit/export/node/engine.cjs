// marp-cli's configuration. The engine is the Marpit that it brings, without Marp Core's extras: lessonkit
// draws code and formulas itself, and Core's emoji and maths would change authors' text or fetch files.
/** @type {typeof import("@marp-team/marpit")} */
const { Marpit } = require("./packages.cjs").load("@marp-team/marpit");

/**
 * Packing the style sheet takes longer than the slides do, and a course's decks share one.
 * @type {Map<string, string>}
 */
const packed = new Map();

class Engine extends Marpit {
  /** @param {import("@marp-team/marpit").Options} options */
  constructor(options = {}) {
    // lessonkit escapes what authors type, so the HTML in a deck is the templates' own.
    const markdown = ["commonmark", { html: true, breaks: true, maxNesting: 100 }];
    super({ inlineSVG: true, ...options, markdown });
    this.markdown.enable(["table", "strikethrough"]);
  }

  /** The language that the last deck named. */
  get lang() {
    return this.lastGlobalDirectives?.lang ?? "en";
  }

  /** All that the last deck's look depends on, as text. */
  get look() {
    return JSON.stringify([this.lastStyles, this.lastGlobalDirectives]);
  }

  /** @param {string} theme */
  renderStyle(theme) {
    const styles = JSON.stringify([this.lastStyles, this.options.container, this.options.inlineSVG]);
    const css = packed.get(styles) ?? super.renderStyle(theme);
    if (packed.size > 16) packed.clear();
    packed.set(styles, css);
    return css;
  }
}

module.exports = { engine: Engine, html: true, bespoke: { transition: false } };
