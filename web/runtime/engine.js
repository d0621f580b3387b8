// Loads the runtime on first use and starts a worker with Python in it.
/** @import { FromWorker, Runtime } from "web/shared/types.js" */
import { make } from "web/shared/dom.js";
import { embedded } from "web/shared/page.js";

const loaded = /** @type {{lessonkitPython?: Runtime}} */ (globalThis);

/** @param {string} address */
async function loadRuntime(address) {
  if (!loaded.lessonkitPython) {
    const script = make("script", { src: address });
    await new Promise((settled) => {
      script.onload = script.onerror = settled;
      document.head.append(script);
    });
    script.remove();
  }
  return loaded.lessonkitPython;
}

/** @returns {Promise<Worker | null>} Null if the runtime is not there, or the browser cannot run it. */
export async function startEngine() {
  if (document.readyState === "loading") {
    await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
  }
  const { runtime: address, modules, files } = embedded("python");
  const runtime = await loadRuntime(address);
  if (!runtime) return null;
  // On a page opened as a file, a worker made from a blob cannot import modules. One from a data URL can.
  const worker = new Worker(import.meta.resolve("web/runtime/worker.js"), { type: "module" });
  const ready = await new Promise((resolve) => {
    worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) =>
      resolve("ready" in data && data.ready);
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
