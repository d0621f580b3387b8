// Loads the files of the runtime folder, which formats/runtime.py writes beside the lessons' folders.
/** @import { Runtime } from "web/shared/types.js" */
import { make } from "web/shared/dom.js";

/** @typedef {typeof import("web/editor/library.js")} Library */

/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/**
 * Runs a classic script, the only neighbour that a page opened as a file may load.
 * @param {string} file
 * @param {string} name The global that it sets.
 */
function load(file, name) {
  if (!loading.has(file)) {
    const script = make("script", { src: `../runtime/${file}` });
    const loaded = new Promise((resolve) => {
      script.onload = script.onerror = () => {
        script.remove();
        if (!(name in globalThis)) loading.delete(file); // The next caller tries again.
        resolve(Reflect.get(globalThis, name));
      };
    });
    loading.set(file, loaded);
    document.head.append(script);
  }
  return /** @type {Promise<any>} */ (loading.get(file));
}

/** @returns {Promise<Runtime | undefined>} */
export function loadPython() {
  return load("python.js", "lessonkitPython");
}

/**
 * @param {string} name
 * @returns {Promise<string | undefined>} Its wheel, in Base64.
 */
export function loadPackage(name) {
  return load(`package-${name}.js`, `lessonkitPackage ${name}`);
}

/** @returns {Promise<Library | undefined>} */
export function loadLibrary() {
  return load("editor.js", "lessonkitEditor");
}
