/** @import { PageData } from "web/shared/types.js" */
import { one } from "web/shared/dom.js";

/** @param {string} name */
export function embedded(name) {
  return JSON.parse(one(document, `script#lessonkit-${name}`).textContent ?? "");
}

/** @type {PageData} */
export const page = embedded("data");

export const labels = page.labels;
