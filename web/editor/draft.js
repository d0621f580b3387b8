// A program's code as someone has edited it. It is saved as it is typed, and follows other tabs and windows.
/** @import { Piece } from "web/shared/store.js" */
/** @import { Program } from "web/shared/types.js" */
import { earlierOf, edits } from "web/runtime/python.js";

/**
 * @typedef {object} DraftWork
 * @property {string[]} [values] The code, while it is not the lesson's.
 * @property {string[]} [beforeReset] The edits that Reset has taken away, the latest last.
 */

/** @type {Draft[]} */
const drafts = [];

/** @param {unknown} stored */
const textsIn = (stored) => (Array.isArray(stored) ? stored.map(String) : []);

export class Draft {
  #piece;
  /** Later programs use a program's first draft. A later step that opens it again works on a copy. */
  #isFirst;
  /** @type {(() => void)[]} */
  #watchers = [];

  /**
   * @param {Program} program
   * @param {Piece<DraftWork>} piece
   */
  constructor(program, piece) {
    this.program = program;
    this.#piece = piece;
    this.#isFirst = !drafts.some((other) => other.program.id === program.id);
    drafts.push(this);
    piece.watch(() => this.#changed());
    if (this.edited) this.#changed();
  }

  get source() {
    const [saved] = this.editable ? textsIn(this.#piece.work.values) : [];
    return saved ?? this.program.source;
  }

  set source(source) {
    this.#save(source, {});
  }

  /** An edit could not be run without the program's packages. */
  get editable() {
    return this.program.absent.length === 0;
  }

  get edited() {
    return this.source !== this.program.source;
  }

  get canUndo() {
    return this.editable && this.#setAside.length > 0;
  }

  reset() {
    if (!this.edited) return;
    this.#save(this.program.source, { beforeReset: [...this.#setAside, this.source] });
  }

  /** Brings back what Reset took last. Newer edits go to the back of the queue, so that none is lost. */
  undo() {
    const waiting = this.#setAside;
    const latest = waiting.pop();
    if (latest === undefined) return;
    this.#save(latest, { beforeReset: this.edited ? [this.source, ...waiting] : waiting });
  }

  /** @param {() => void} watcher Called when its code changes, or the code of a program that it uses. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  get #setAside() {
    const { source } = this;
    return textsIn(this.#piece.work.beforeReset).filter((earlier) => earlier !== source);
  }

  /**
   * @param {string} source
   * @param {DraftWork} more
   */
  #save(source, more) {
    this.#piece.save({ values: source === this.program.source ? undefined : [source], ...more });
    this.#changed();
  }

  #changed() {
    const { id } = this.program;
    if (this.#isFirst && this.edited) edits.set(id, this.source);
    else if (this.#isFirst) edits.delete(id);
    const isUser = (/** @type {Draft} */ other) => earlierOf(other.program).some((setup) => setup.id === id);
    for (const draft of [this, ...(this.#isFirst ? drafts.filter(isUser) : [])]) {
      for (const watcher of draft.#watchers) watcher();
    }
  }
}
