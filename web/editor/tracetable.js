// The trace table that the stepper fills in as it goes.
/** @import { TraceStep, TraceTable } from "web/shared/types.js" */
import { make } from "web/shared/dom.js";

export class FillingTable {
  #table;
  #cells;

  /** @param {TraceTable} table */
  constructor(table) {
    this.#table = table;
    this.#cells = table.rows.map((row) => row.map(() => make("td")));
    const head = make("tr", {}, ...table.head.map((text) => make("th", { scope: "col" }, text)));
    const body = make("tbody", {}, ...this.#cells.map((cells) => make("tr", {}, ...cells)));
    const whole = make("table", { translate: "no" }, make("thead", {}, head), body);
    this.element = make("div", { class: "live-aside live-filling", tabindex: "0" }, whole);
  }

  /**
   * @param {TraceStep[]} past The steps that have run.
   * @returns {HTMLElement | undefined} The cell that was written last.
   */
  draw(past) {
    const { rows, columns } = this.#table;
    for (const [row, cells] of this.#cells.entries()) {
      for (const [column, cell] of cells.entries()) {
        // Each cell keeps the room for its final text, so that no column moves as the table fills.
        cell.dataset.final = rows[row][column];
        cell.textContent = columns[column] === "pass" ? rows[row][column] : "";
        cell.className = "";
      }
    }
    const written = past.flatMap(({ cells }) => cells);
    for (const [row, column, text] of written) this.#cells[row][column].textContent = text;
    for (const [row, column] of past.at(-1)?.cells ?? []) this.#cells[row][column].className = "changed";
    const [row, column] = written.at(-1) ?? [0, 0];
    return this.#cells[row]?.[column];
  }
}
