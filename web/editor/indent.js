// What Enter, Tab and Backspace do to Python's indentation.
import { tokenize } from "web/editor/highlight.js";

const STEP = 4;

/** @typedef {{from: number, to: number, text: string, select?: boolean}} Edit `text` replaces a range. */

/**
 * @param {string} source
 * @param {number} at
 */
const lineStart = (source, at) => source.slice(0, at).lastIndexOf("\n") + 1;

/**
 * @param {string} source
 * @param {number} from
 * @param {number} to
 * @returns {Edit}
 */
function newLine(source, from, to) {
  const line = source.slice(lineStart(source, from), from);
  const code = tokenize(line)[0]
    .map(([kind, text]) => (kind === "comment" ? "" : kind === "string" ? '""' : text))
    .join("")
    .trim();
  let depth = line.length - line.trimStart().length;
  if (/[:([{]$/.test(code)) depth += STEP;
  else if (/^(return|break|continue|pass|raise)\b/.test(code)) depth = Math.max(depth - STEP, 0);
  return { from, to, text: `\n${" ".repeat(depth)}` };
}

/**
 * @param {string} source
 * @param {number} from
 * @param {number} to
 * @param {boolean} out
 * @returns {Edit}
 */
function shift(source, from, to, out) {
  const start = lineStart(source, from);
  if (from === to && !out) return { from, to, text: " ".repeat(STEP - ((from - start) % STEP)) };
  const last = to > from && source[to - 1] === "\n" ? to - 1 : to;
  const end = `${source}\n`.indexOf("\n", last);
  const lines = source.slice(start, end);
  const text = out ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, " ".repeat(STEP));
  return { from: start, to: end, text, select: from !== to };
}

/**
 * @param {KeyboardEvent} event
 * @param {string} source
 * @param {number} from The selection's start.
 * @param {number} to
 * @returns {Edit | null} Null to leave the key to the browser.
 */
export function editFor({ key, shiftKey }, source, from, to) {
  if (key === "Enter") return newLine(source, from, to);
  if (key === "Tab") return shift(source, from, to, shiftKey);
  const before = source.slice(lineStart(source, from), from);
  if (key === "Backspace" && from === to && /^ +$/.test(before)) {
    return { from: from - (before.length % STEP || STEP), to, text: "" };
  }
  return null;
}
