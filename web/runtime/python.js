// The page's one Python. It runs a program at a time: starting another stops the first.
/** @import { Ending, FromWorker, Job, Program, Setup, TestCase } from "web/shared/types.js" */
import { startWorker } from "web/runtime/start.js";
import { page } from "web/shared/page.js";

const TEST_LIMIT_MS = 10_000;

/**
 * @typedef {object} Listener
 * @property {() => void} [started]
 * @property {(text: string) => void} [printed]
 * @property {() => void} [asked] The program waits for `typeLine`.
 *
 * @typedef {object} Run
 * @property {number} id
 * @property {Listener} listener
 * @property {(ending: Ending) => void} resolve
 * @property {Worker} [worker]
 * @property {boolean} [asking]
 */

/** @type {Promise<Worker | null> | null} */
let starting = null;
/** @type {Run | null} */
let current = null;
let runs = 0;
let failed = false;

/** Starts Python ahead of a run, as when someone begins to edit. After a failure, only a run tries again. */
export function warmUp() {
  if (!failed) start();
}

function start() {
  starting ??= startWorker()
    .catch(() => null)
    .then((worker) => {
      failed = !worker;
      if (!worker) {
        starting = null;
        return null;
      }
      worker.onmessage = receive;
      worker.onerror = (event) => {
        event.preventDefault();
        if (current?.worker === worker) end({ kind: "crashed" }, true);
      };
      return worker;
    });
  return starting;
}

/** @param {MessageEvent<FromWorker>} event */
function receive({ data }) {
  if (!current || !("id" in data) || data.id !== current.id) return;
  if (data.text) current.listener.printed?.(data.text);
  if (data.asks) {
    current.asking = true;
    current.listener.asked?.();
  }
  if (data.ending) end(data.ending, data.ending.kind === "crashed");
}

/**
 * @param {Ending} ending
 * @param {boolean} [replaceWorker] Nothing else stops every loop.
 */
function end(ending, replaceWorker = false) {
  const run = current;
  current = null;
  if (replaceWorker && run?.worker) {
    run.worker.terminate();
    starting = null;
    warmUp();
  }
  run?.resolve(ending);
}

/** @param {"stopped" | "slow"} [kind] */
export function stop(kind = "stopped") {
  if (current?.asking) current.worker?.postMessage({ typed: null });
  end({ kind }, !current?.asking);
}

/** @param {string} line */
export function typeLine(line) {
  if (!current?.asking) return;
  current.asking = false;
  current.worker?.postMessage({ typed: line });
}

/**
 * @param {Program} program
 * @param {string} source Its code, as edited.
 * @param {Listener} listener
 * @param {TestCase | null} [test]
 * @returns {Promise<Ending>}
 */
export function run(program, source, listener, test = null) {
  stop();
  /** @type {Setup[]} */
  const setup = [];
  for (let at = program.setup; at !== null; at = page.setups[at].after) setup.push(page.setups[at]);
  /** @type {Job} */
  const job = {
    name: program.name,
    source,
    original: program.source,
    expected_error: program.recorded?.error ?? "",
    echo: program.echo,
    setup: setup.reverse(),
    test,
  };
  return new Promise((resolve) => {
    /** @type {Run} */
    const mine = { id: ++runs, listener, resolve };
    current = mine;
    start().then((worker) => {
      if (current !== mine) return;
      if (!worker) return end({ kind: "unavailable" });
      mine.worker = worker;
      listener.started?.();
      worker.postMessage({ id: mine.id, job });
      if (test) setTimeout(() => current === mine && stop("slow"), TEST_LIMIT_MS);
    });
  });
}
