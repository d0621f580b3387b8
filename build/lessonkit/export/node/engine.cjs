// marp-cli's configuration: the Marp that it brings, set so that text stays text and nothing is fetched.
const { Marp } = require("@marp-team/marp-core");

/** Packing the style sheet takes longer than the slides do, and a course's decks share one. */
const packed = { styles: "", css: "" };

class Engine extends Marp {
  constructor(options = {}) {
    // lessonkit escapes what authors type, so the HTML in a deck is the templates' own.
    super({ ...options, html: true, math: false, script: false, emoji: { shortcode: false, unicode: false } });
    this.themeSet.default = this.themeSet.add("/* @theme lessonkit */");
  }

  renderStyle(theme) {
    const styles = JSON.stringify([theme, this.lastStyles, this.options.container, this.options.inlineSVG]);
    if (packed.styles !== styles) Object.assign(packed, { styles, css: super.renderStyle(theme) });
    return packed.css;
  }
}

module.exports = { engine: Engine, html: true, bespoke: { transition: false } };
