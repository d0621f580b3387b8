// Loads the runtime and starts a worker with Python in it.
/** @import { FromWorker } from "web/shared/types.js" */
import { loadPackage, loadPython } from "web/runtime/files.js";
import { embedded } from "web/shared/page.js";

/** @returns {Promise<Worker | null>} Null if the runtime is not there, or the browser cannot run it. */
export async function startWorker() {
  if (document.readyState === "loading") {
    await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
  }
  const { modules, files } = embedded("python");
  const runtime = await loadPython();
  if (!runtime) return null;
  // On a page opened as a file, a worker made from a blob cannot import modules. One from a data URL can.
  const worker = new Worker(import.meta.resolve("web/runtime/worker.js"), { type: "module" });
  const ready = await new Promise((resolve) => {
    worker.addEventListener("message", async (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if ("ready" in data) resolve(data.ready);
      if ("wants" in data) worker.postMessage({ package: data.wants, wheel: await loadPackage(data.wants) });
    });
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(false);
    };
    worker.postMessage({ start: { runtime, modules, files } });
  });
  if (ready) return worker;
  worker.terminate();
  return null;
}
