// An editor, its Run, Stop and Reset buttons, and its output.
/** @import { Ending, Program } from "web/shared/types.js" */

import { Editor } from "web/editor/editor.js";
import { cannotRunHere, noticeOf, statusOf } from "web/editor/endings.js";
import { Terminal } from "web/editor/terminal.js";
import { run, stop, typeLine, warmUp } from "web/runtime/python.js";
import { button, make, setAvailable } from "web/shared/dom.js";
import { mirrored } from "web/shared/mirror.js";
import { labels } from "web/shared/page.js";

const PRINT_EVERY_MS = 30;

export class Workbench {
  #program;
  #edited;
  /** Counts this window's runs. Zero while none is going. */
  #running = 0;
  #runs = 0;
  #unprinted = "";
  #show;
  runButton = button(labels.run_code, () => this.run(), { class: "live-button live-run" });
  #stopButton = button(labels.stop_code, () => this.stop(), { class: "live-button" });
  #resetButton = button(labels.reset_code, () => this.#reset(), { class: "live-button" });
  /** The edits that Reset took away, until there are new ones. */
  #beforeReset = "";
  #undoButton = button(labels.undo_reset, () => this.#undoReset(), { class: "live-button", hidden: "" });
  toolbar = make(
    "div",
    { class: "live-toolbar" },
    this.runButton,
    this.#stopButton,
    this.#resetButton,
    this.#undoButton,
  );
  editor = new Editor({
    edited: (source) => {
      warmUp();
      this.#undoButton.hidden = true;
      this.#show.source(source);
    },
    run: () => this.run(),
    leave: () => this.runButton.focus(),
  });
  #terminal = new Terminal((line) => this.#show.typed(line));
  element = make("div", { class: "live-bench" }, this.editor.element, this.toolbar, this.#terminal.element);

  /**
   * @param {string} name The same in the presenter's window and the audience's.
   * @param {Program} program
   * @param {(source: string) => void} edited
   */
  constructor(name, program, edited) {
    this.#program = program;
    this.#edited = edited;
    this.load(program.source);
    setAvailable(this.#stopButton, false);
    const terminal = this.#terminal;
    this.#show = mirrored(name, {
      source: (/** @type {string} */ source) => {
        this.load(source);
        this.#edited(source);
      },
      begin: () => this.#begin(),
      started: () => {
        terminal.status = labels.program_running;
      },
      print: (/** @type {string} */ text) => terminal.print(text),
      ask: () => {
        terminal.status = labels.program_waiting;
        terminal.ask(this.#running > 0);
      },
      typed: (/** @type {string} */ line) => {
        terminal.stopAsking();
        terminal.status = labels.program_running;
        if (this.#running) typeLine(line);
      },
      stop: () => this.#running && stop(),
      end: (/** @type {Ending} */ ending) => this.#end(ending),
      clear: () => this.#clear(),
    });
  }

  /** @param {string} source */
  load(source) {
    this.editor.source = source;
    this.editor.highlight(source === this.#program.source ? this.#program.highlight : []);
  }

  async run() {
    this.#show.source(this.editor.source);
    this.#show.begin();
    const mine = ++this.#runs;
    this.#running = mine;
    const ending = await run(this.#program, this.editor.source, {
      started: this.#show.started,
      printed: (text) => {
        if (!this.#unprinted) setTimeout(() => this.#flush(), PRINT_EVERY_MS);
        this.#unprinted += text;
      },
      asked: () => {
        this.#flush();
        this.#show.ask();
      },
    });
    if (this.#running !== mine) return;
    this.#running = 0;
    this.#flush();
    this.#show.end(ending);
  }

  stop() {
    this.#show.stop();
  }

  #undoReset() {
    if (document.activeElement === this.#undoButton) this.#resetButton.focus();
    this.#undoButton.hidden = true;
    this.#show.source(this.#beforeReset);
  }

  #reset() {
    if (this.editor.source !== this.#program.source) {
      this.#beforeReset = this.editor.source;
      this.#undoButton.hidden = false;
    }
    this.#show.clear();
    this.#show.source(this.#program.source);
  }

  #flush() {
    if (this.#unprinted) this.#show.print(this.#unprinted);
    this.#unprinted = "";
  }

  #clear() {
    if (this.#running) stop();
    this.#running = 0;
    this.#unprinted = "";
    this.#terminal.stopAsking();
    this.#terminal.clear();
    this.editor.markError(null);
    setAvailable(this.#stopButton, false);
    delete this.element.dataset.state;
  }

  #begin() {
    this.#clear();
    this.#terminal.status = labels.python_starting;
    setAvailable(this.#stopButton, true);
    this.element.dataset.state = "running";
  }

  /** @param {Ending} ending */
  #end(ending) {
    const terminal = this.#terminal;
    const recorded = cannotRunHere(ending) && this.#program.recorded;
    const notice = noticeOf(ending);
    terminal.stopAsking();
    if (cannotRunHere(ending)) terminal.clear();
    if (ending.traceback) terminal.add("error", ending.traceback);
    if (notice) terminal.add("notice", recorded ? `${notice} ${labels.output_recorded}` : notice);
    if (recorded) terminal.replay(recorded);
    terminal.status = statusOf(ending);
    this.editor.markError(ending.line ?? null);
    setAvailable(this.#stopButton, false);
    this.element.dataset.state = ending.kind;
  }
}
