// Decides whether an answer is right.
/** @import { Question } from "web/shared/types.js" */
import { run } from "web/runtime/python.js";
import { page } from "web/shared/page.js";
import { sameCode, sameValue } from "web/study/values.js";

/** @param {string} text */
function asPrinted(text) {
  const lines = text.replace(/[^\S\n]+$/gm, "").replace(/^\n+|\n+$/g, "");
  return lines.includes("\n") ? lines : lines.trim();
}

/** @type {Partial<Record<Question["response"], (given: string, key: string) => boolean>>} */
const SAME = {
  typed: (given, key) => asPrinted(given) === asPrinted(key),
  // An empty cell is no answer, even where the value is the empty string.
  cells: (given, key) => (given.trim() ? sameValue(given, key) : !key),
  gaps: sameCode,
};

/**
 * @param {Question} question
 * @param {string[]} values
 * @returns {{each: boolean[], right: boolean}}
 */
export function compare({ response, key }, values) {
  const same = SAME[response] ?? ((given, wanted) => given === wanted);
  const each = values.map((value, at) =>
    response === "several"
      ? key.includes(value)
      : at < key.length && same(value.normalize(), key[at].normalize()),
  );
  return { each, right: each.length === key.length && each.every(Boolean) };
}

/**
 * @param {Question} question
 * @param {string[]} values
 * @returns {string | null} The program that they make, if it is worth running.
 */
function assemble({ response, key, pieces }, values) {
  if (response === "gaps") {
    const complete = values.every((value) => value.trim());
    return complete ? pieces.map((piece, at) => piece + (values[at]?.trim() ?? "")).join("") : null;
  }
  const sameLines = String([...values].sort()) === String([...key].sort());
  return sameLines ? values.join("\n") : null;
}

/**
 * Gaps can be filled, and lines ordered, in more than one way. Running both programs tells.
 * @param {Question} question
 * @param {string[]} values
 * @returns {Promise<boolean | null>} Null if another run cut in.
 */
export async function printsTheSame(question, values) {
  if (question.finished === null) return false;
  const program = page.programs[question.finished];
  const source = assemble(question, values);
  if (source === null) return false;
  const test = { input: program.input, output: null, call: null, value: null };
  const wanted = await run(program, program.source, {}, test);
  if (wanted.kind === "stopped") return null;
  if (!wanted.passed || !wanted.printed) return false;
  const given = await run(program, source, {}, test);
  if (given.kind === "stopped") return null;
  return Boolean(given.passed) && given.printed === wanted.printed;
}
