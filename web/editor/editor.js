// A code editor: a see-through text area over the coloured text, so typing, undo and screen readers just work.
/** @import { Edit } from "web/editor/indent.js" */

import { drawLine, tokenize } from "web/editor/highlight.js";
import { editFor } from "web/editor/indent.js";
import { make } from "web/shared/dom.js";
import { labels } from "web/shared/page.js";

export class Editor {
  #lines = make("pre", { "aria-hidden": "true" });
  #field = make("textarea", {
    "aria-label": labels.code_editor,
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    rows: "1",
  });
  element = make("div", { class: "live-editor", translate: "no" }, make("div", {}, this.#lines, this.#field));
  /** @type {string[]} */
  #drawn = [];
  /** Until someone works in the editor, Tab passes through it. */
  #working = false;

  /** @param {{edited: (source: string) => void, run: () => void, leave: () => void}} on */
  constructor(on) {
    const field = this.#field;
    field.addEventListener("input", () => {
      this.#draw();
      on.edited(field.value);
      // The browser looked for the caret before a new line had made room for it.
      reveal(
        this.element,
        this.#lines.children[field.value.slice(0, field.selectionEnd).split("\n").length - 1],
      );
    });
    field.addEventListener("click", () => {
      this.#working = true;
    });
    field.addEventListener("blur", () => {
      this.#working = false;
    });
    field.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      if (event.key === "Escape") return on.leave();
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        return on.run();
      }
      this.#working ||= !["Tab", "Shift"].includes(event.key);
      if (modified || !this.#working) return;
      const edit = editFor(event, field.value, field.selectionStart, field.selectionEnd);
      if (!edit) return;
      event.preventDefault();
      this.#apply(edit);
    });
  }

  get source() {
    return this.#field.value;
  }

  set source(source) {
    if (source !== this.#field.value) this.#field.value = source;
    this.#draw();
  }

  /** @param {number} line From 1. The caret goes to its end. */
  focus(line) {
    const end = this.source.split("\n").slice(0, line).join("\n").length;
    this.#field.setSelectionRange(end, end);
    this.#field.focus({ preventScroll: true });
    this.#working = true;
    reveal(this.element, this.#lines.children[line - 1]);
  }

  /** @param {number[]} lines From 0. */
  highlight(lines) {
    for (const [at, line] of [...this.#lines.children].entries())
      line.classList.toggle("lit", lines.includes(at));
  }

  /** @param {number | null} line The one that raised an error. */
  blame(line) {
    this.#lines.querySelector(".blamed")?.classList.remove("blamed");
    const blamed = line ? this.#lines.children[line - 1] : undefined;
    blamed?.classList.add("blamed");
    reveal(this.element, blamed);
  }

  /** @param {Edit} edit */
  #apply({ from, to, text, select }) {
    if (this.source.slice(from, to) === text && text !== "\n") return;
    this.#field.setSelectionRange(from, to);
    // The only way to change a text area that keeps its undo history.
    document.execCommand(text ? "insertText" : "delete", false, text);
    if (select) this.#field.setSelectionRange(from, from + text.length);
  }

  #draw() {
    const lines = tokenize(this.source);
    const keys = lines.map(String);
    // Only the lines between an unchanged start and an unchanged end are drawn again.
    const most = Math.min(keys.length, this.#drawn.length);
    let [head, tail] = [0, 0];
    while (head < most && keys[head] === this.#drawn[head]) head++;
    while (head + tail < most && keys.at(-1 - tail) === this.#drawn.at(-1 - tail)) tail++;
    for (const old of [...this.#lines.children].slice(head, this.#drawn.length - tail)) old.remove();
    const next = this.#lines.children[head] ?? null;
    for (const line of lines.slice(head, lines.length - tail)) this.#lines.insertBefore(drawLine(line), next);
    this.#drawn = keys;
    this.element.style.setProperty("--digits", String(Math.max(String(lines.length).length, 2)));
    this.blame(null);
  }
}

/**
 * Scrolls a line into view inside its own box, leaving the page where it is.
 * @param {HTMLElement} box
 * @param {Element | undefined} line
 */
export function reveal(box, line) {
  if (!(line instanceof HTMLElement)) return;
  const [top, bottom] = [line.offsetTop, line.offsetTop + line.offsetHeight];
  if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) {
    box.scrollTop = top - box.clientHeight / 2;
  }
}
