// Marks a trace table. As in an exam, each column must hold the right values in the right order, and a value
// that has not changed may be left out or written again.
/** @import { Marks, TraceTable } from "web/shared/types.js" */
import { sameCode, sameValue } from "web/marking/values.js";

const WRONG = -1;
/** A value that has not changed, written again. */
const AGAIN = -2;
/** @typedef {(number | undefined)[]} Matches For each row, the key's row that its cell gives, or WRONG. */

/** The key's way to write what students cannot: a long value, or an object with no text of its own. */
const UNWRITTEN = /(?<=^|[(=] ?|, )(…|<\w+>)(?=$|[,)])/;

/** @type {(given: string, wanted: string) => boolean} */
const isValue = (given, wanted) =>
  wanted.match(UNWRITTEN)?.[0] === wanted ||
  (Boolean(wanted) && sameValue(given.normalize(), wanted.normalize()));

/** @type {(given: string, wanted: string) => boolean} */
const isCall = (given, wanted) =>
  UNWRITTEN.test(wanted) ? given.split("(")[0].trim() === wanted.split("(")[0] : sameCode(given, wanted);

/** @param {string} text */
const wordsIn = (text) => text.normalize().split(/\s+/).filter(Boolean);

/**
 * Lists the key's cells in a column that are the student's to write.
 * @param {TraceTable} table
 * @param {number} column
 */
function wantedIn({ rows, given }, column) {
  return rows.map((cells, row) => ({ row, text: cells[column] })).filter((it) => it.row >= given && it.text);
}

/**
 * Marks a column of a table in which students choose their own rows.
 * @param {TraceTable} table
 * @param {number} column
 * @param {string[]} cells
 */
function inOrder(table, column, cells) {
  const kind = table.columns[column];
  const wanted = wantedIn(table, column);
  const isSame = kind === "call" ? isCall : isValue;
  let last = table.rows.slice(0, table.given).findLast((row) => row[column])?.[column] ?? "";
  let done = 0;
  /** @type {Matches} */
  const matches = cells.map((cell) => {
    const next = wanted[done];
    if (!cell) return undefined;
    const isNext = next && isSame(cell, next.text);
    if (!isNext && kind === "value" && isValue(cell, last)) return AGAIN;
    last = next?.text ?? last;
    done += 1;
    return isNext ? next.row : WRONG;
  });
  return { matches, isWhole: done >= wanted.length };
}

/**
 * Marks the output by its words, however they are shared among the rows.
 * @param {TraceTable} table
 * @param {number} column
 * @param {string[]} cells
 */
function asPrinted(table, column, cells) {
  const wanted = wantedIn(table, column).flatMap(({ row, text }) =>
    wordsIn(text).map((word) => ({ row, word })),
  );
  let done = 0;
  /** @type {Matches} */
  const matches = cells.map((cell) => {
    if (!cell) return undefined;
    const first = wanted[done];
    const words = wordsIn(cell);
    const isRight = words.every((word, at) => word === wanted[done + at]?.word);
    // A wrong cell stands for one of the key's, so that those after it can still be right.
    done += isRight ? words.length : wanted.slice(done).filter(({ row }) => row === first.row).length;
    return isRight ? first.row : WRONG;
  });
  return { matches, isWhole: done >= wanted.length };
}

/**
 * Marks a column of a table whose rows are numbered.
 * @param {TraceTable} table
 * @param {number} column
 * @param {string[]} cells
 */
function byPass({ rows, given }, column, cells) {
  /** @type {Matches} */
  const matches = cells.map((cell, at) => {
    const [before, wanted] = [-1, 0].map((back) => rows[given + at + back]?.[column] ?? "");
    if (cell) return isValue(cell, wanted) ? given + at : WRONG;
    return !wanted || wanted === before ? undefined : WRONG;
  });
  return { matches, isWhole: true };
}

/**
 * Marks a row's line by the values beside it.
 * @param {TraceTable} table
 * @param {string} line
 * @param {(number | undefined)[]} beside
 */
function lineMatch({ rows }, line, beside) {
  const found = beside.filter((row) => row !== undefined && row >= 0).map(Number);
  if (!found.length) return undefined;
  return found.find((row) => rows[row][0] === line) ?? WRONG;
}

/**
 * @param {TraceTable} table
 * @param {string[]} values
 */
function inRows({ columns, rows, given }, values) {
  const across = columns.filter((kind) => kind !== "pass").length;
  const length = Math.max(Math.ceil(values.length / across), rows.length - given);
  return Array.from({ length }, (_, row) =>
    Array.from({ length: across }, (_, at) => values[row * across + at]?.trim() ?? ""),
  );
}

/**
 * Writes the rows that a student has used, a line each.
 * @param {TraceTable} table
 * @param {string[]} values
 */
export function writtenRows(table, values) {
  const used = inRows(table, values).filter((cells) => cells.some(Boolean));
  return used.map((cells) => cells.join("  |  ")).join("\n");
}

/**
 * @param {TraceTable} table
 * @param {string[]} values The cells that students can write in, row by row.
 * @returns {Marks}
 */
export function markTable(table, values) {
  const isNumbered = table.columns[0] === "pass";
  const columns = [...table.columns.keys()].slice(isNumbered ? 1 : 0);
  const typed = inRows(table, values);
  const marked = columns.slice(isNumbered ? 0 : 1).map((column) => {
    const byRow = isNumbered ? byPass : inOrder;
    const cells = typed.map((row) => row[columns.indexOf(column)]);
    return (table.columns[column] === "output" ? asPrinted : byRow)(table, column, cells);
  });
  const matches = typed.flatMap((cells, row) => {
    const own = marked.map((column) => column.matches[row]);
    return isNumbered ? own : [lineMatch(table, cells[0], own), ...own];
  });
  const parts = matches.map((match) => (match === undefined ? null : match !== WRONG));
  if (parts.includes(false)) return { mark: "wrong", parts };
  if (marked.every(({ isWhole }) => isWhole)) return { mark: "right", parts };
  return { mark: "wrong", parts, note: "marked_partly" };
}
