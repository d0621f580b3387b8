/** @import { PageData } from "./types.js" */
import { one } from "./dom.js";

/** @param {string} name */
export function embedded(name) {
  return JSON.parse(one(document, `script#lessonkit-${name}`).textContent ?? "");
}

/** @type {PageData} */
export const page = embedded("data");

export const labels = page.labels;
