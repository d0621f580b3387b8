// Keeps what someone typed, in this browser. Each piece of work has an entry of its own, and a save changes
// only the fields that it names, so one tab never undoes what was done in another.

/**
 * @template Work
 * @typedef {object} Piece
 * @property {string} name
 * @property {Work} work As it is now, whichever tab saved it.
 * @property {(changes: Partial<Work>) => void} save An undefined field is removed.
 * @property {(changed: () => void) => void} watch Tells of each change that `save` did not make.
 */

/** @template {object} [Work=Record<string, any>] */
export class Store {
  #prefix;
  #tidy;
  /** @type {Map<string, Partial<Work>>} What the browser has refused so far. */
  #unkept = new Map();
  /** @type {Map<string, {seen: string, listeners: (() => void)[]}>} */
  #watched = new Map();
  /** @type {(kept: boolean) => void} */
  #report = () => {};

  /**
   * @param {string} prefix Of its keys in the browser's storage.
   * @param {(stored: Record<string, any>, name: string) => Work} [tidy] Makes an entry safe to use.
   */
  constructor(prefix, tidy = (stored) => /** @type {Work} */ (stored)) {
    this.#prefix = prefix;
    this.#tidy = tidy;
    // A tab that the browser had put to sleep gets no word of what changed meanwhile.
    for (const event of ["storage", "focus", "pageshow", "visibilitychange"]) {
      addEventListener(event, () => this.#tellWatchers());
    }
    addEventListener("beforeunload", (event) => {
      if (this.#unkept.size && !this.#write()) event.preventDefault();
    });
  }

  /** Lists the pieces that have work. */
  names() {
    const keys = withStorage((storage) => Object.keys(storage)) ?? [];
    const own = keys.filter((key) => key.startsWith(this.#prefix));
    return [...new Set([...own.map((key) => key.slice(this.#prefix.length)), ...this.#unkept.keys()])];
  }

  /**
   * @param {string} name
   * @returns {Piece<Work>}
   */
  piece(name) {
    const read = () => this.#read(name);
    return {
      name,
      get work() {
        return read();
      },
      save: (changes) => {
        this.#change(name, changes);
        const watched = this.#watched.get(name);
        if (watched) watched.seen = JSON.stringify(read());
      },
      watch: (changed) => {
        const watched = this.#watched.get(name) ?? { seen: JSON.stringify(read()), listeners: [] };
        watched.listeners.push(changed);
        this.#watched.set(name, watched);
      },
    };
  }

  /**
   * Changes a piece from outside, as when a file is loaded, and tells those who watch it.
   * @param {string} name
   * @param {Partial<Work>} changes
   * @returns {boolean} Whether the browser kept it.
   */
  put(name, changes) {
    const kept = this.#change(name, changes);
    this.#tellWatchers();
    return kept;
  }

  /** @param {string} name */
  remove(name) {
    this.#unkept.delete(name);
    withStorage((storage) => storage.removeItem(this.#prefix + name));
    this.#tellWatchers();
  }

  /** @param {(kept: boolean) => void} report Told at once, and after each save, whether work is being kept. */
  watchKeeping(report) {
    this.#report = report;
    const accepts = withStorage((storage) => {
      storage.setItem(this.#prefix, "");
      storage.removeItem(this.#prefix);
      return true;
    });
    report(Boolean(accepts) && !this.#unkept.size);
  }

  /**
   * @param {string} name
   * @returns {Work}
   */
  #read(name) {
    // A damaged entry counts as an empty one.
    const stored = withStorage((storage) => JSON.parse(storage.getItem(this.#prefix + name) ?? "{}"));
    return { ...this.#tidy({ ...stored }, name), ...this.#unkept.get(name) };
  }

  /**
   * @param {string} name
   * @param {Partial<Work>} changes
   */
  #change(name, changes) {
    this.#unkept.set(name, { ...this.#unkept.get(name), ...changes });
    const kept = this.#write();
    this.#report(kept);
    return kept;
  }

  /** Writes all that waits, since there may be room by now. Returns whether nothing is left waiting. */
  #write() {
    for (const name of this.#unkept.keys()) {
      withStorage((storage) => {
        storage.setItem(this.#prefix + name, JSON.stringify(this.#read(name)));
        this.#unkept.delete(name);
      });
    }
    return !this.#unkept.size;
  }

  #tellWatchers() {
    for (const [name, watched] of this.#watched) {
      const now = JSON.stringify(this.#read(name));
      if (now === watched.seen) continue;
      watched.seen = now;
      for (const changed of watched.listeners) changed();
    }
  }
}

/**
 * Gives undefined where the storage is full, or is refused to the page.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
