// Colours Python as it is typed, with the classes that formats/highlight.py gives to a listing.
import { make } from "web/shared/dom.js";

const KEYWORDS = `False None True and as assert async await break class continue def del elif else except
  finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`;
const BUILTINS = `abs all any bin bool bytes chr dict dir divmod enumerate eval filter float format frozenset
  getattr hasattr hash hex id input int isinstance iter len list map max min next object oct open ord pow
  print range repr reversed round self set setattr slice sorted str sum super tuple type vars zip Exception`;

const WORDS = new Map([
  ...KEYWORDS.split(/\s+/).map((word) => /** @type {const} */ ([word, "keyword"])),
  ...BUILTINS.split(/\s+/).map((word) => /** @type {const} */ ([word, "builtin"])),
]);

// A string that is not closed yet runs to the end of its line, or of the program if it has three quotes.
const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/u,
    /(?<string>[rbfut]{0,2}(?:(?<three>"""|''')(?:\\[\s\S]|[\s\S])*?(?:\k<three>|$)|(?<quote>["'])(?:\\[\s\S]|.)*?(?:\k<quote>|(?=\n)|$)))/u,
    /(?<number>0[xob][\da-f_]+|(?:\d[\d_]*\.?[\d_]*|\.\d+)(?:e[+-]?\d+)?j?)/u,
    /(?<name>[\p{L}_][\p{L}\p{M}\p{N}_]*)/u,
    /\s+|[\s\S]/u,
  ]
    .map((part) => part.source)
    .join("|"),
  "giu",
);

/** @typedef {[kind: string, text: string]} Token */

/**
 * @param {string} source
 * @returns {Token[][]} The tokens of each line.
 */
export function tokenize(source) {
  /** @type {Token[][]} */
  const lines = [[]];
  let previous = "";
  for (const { 0: text, groups = {} } of source.matchAll(TOKEN)) {
    let kind = ["comment", "string", "number"].find((name) => groups[name]) ?? "";
    if (groups.name && previous !== ".") {
      const named = previous === "def" || previous === "class" || /^[A-Z]\w*Error$/.test(text);
      kind = named ? "builtin" : (WORDS.get(text) ?? "");
    }
    if (text.trim()) previous = text;
    for (const [index, part] of text.split("\n").entries()) {
      if (index) lines.push([]);
      if (part) lines[lines.length - 1].push([kind, part]);
    }
  }
  return lines;
}

/** @param {Token[]} tokens */
export function drawLine(tokens) {
  const parts = tokens.map(([kind, text]) => (kind ? make("span", { class: kind }, text) : text));
  return make("span", { class: "live-line" }, ...parts);
}
