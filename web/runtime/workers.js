// Decides when Python starts. That takes seconds, so it is done before anyone presses Run.
// Only ending a worker stops every loop, so the window in use also keeps a spare one ready.
import { startWorker } from "web/runtime/start.js";
import { page } from "web/shared/page.js";

const SETTLE_MS = 1000;
/** The preview opens the deck again at many a save, and Python would compete with the next check. */
const SETTLE_IN_PREVIEW_MS = 4000;
const SPARE_KEPT_MS = 60_000;

/** @type {Promise<Worker | null> | null} */
let first = null;
/** @type {Promise<Worker | null> | null} */
let spare = null;
let failed = false;
let wantsSpare = true;

const launch = () => startWorker().catch(() => null);

/** @param {Promise<Worker | null>} starting */
async function promote(starting) {
  const worker = await starting;
  failed = !worker;
  if (worker) setTimeout(startSpare, SETTLE_MS);
  else first = null;
  return worker;
}

function startSpare() {
  if (!wantsSpare || !document.hasFocus()) return;
  // One at a time, so that the first has the processor to itself.
  first?.then((worker) => {
    if (worker) spare ??= launch();
  });
}

/** Gives the worker that runs programs, or null if Python cannot start. */
export function theWorker() {
  wantsSpare = true;
  if (first) setTimeout(startSpare, SETTLE_MS);
  first ??= promote(launch());
  return first;
}

/** After a failure, only a run tries again. */
export function startEarly() {
  if (!failed) first ??= promote(launch());
  return first;
}

/** @param {Worker} worker */
export function replaceWorker(worker) {
  worker.terminate();
  first = promote(spare ?? launch());
  spare = null;
}

/** A window that is only watched, such as the audience's, needs no second Python in its memory. */
function keepSpareWhileInUse() {
  let dropping = 0;
  addEventListener("blur", () => {
    dropping = setTimeout(() => {
      spare?.then((worker) => worker?.terminate());
      spare = null;
    }, SPARE_KEPT_MS);
  });
  addEventListener("focus", () => {
    clearTimeout(dropping);
    startSpare();
  });
}

/** Starts Python once the page has opened and is on show, if it has a program that can run. */
export async function startInBackground() {
  if (Object.values(page.programs).every((program) => program.absent.length)) return;
  const inPreview = document.querySelector("meta[name=lessonkit-version]") !== null;
  wantsSpare = !inPreview;
  keepSpareWhileInUse();
  if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
  await new Promise((done) => setTimeout(done, inPreview ? SETTLE_IN_PREVIEW_MS : SETTLE_MS));
  // A browser draws no frame in a tab that is out of sight.
  requestAnimationFrame(startEarly);
}
