// Writes a student's work into the file that is handed in, and reads it back.
/** @import { Work } from "web/study/work.js" */
import { make } from "web/shared/dom.js";
import { labels, page } from "web/shared/page.js";
import { same, tidy } from "web/study/work.js";

const ID = "lessonkit-work";
const FORMAT = 1;
const MOST_BYTES = 50_000_000;

/** Says why a file was not loaded, in words for the student. */
export class Refusal extends Error {}

/**
 * Computes FNV-1a, which shows damage but not forgery. A page served over plain HTTP has no `crypto.subtle`.
 * @param {string} text
 */
function checksum(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return String(hash >>> 0);
}

/**
 * @param {string} name The student's.
 * @param {Map<string, Work>} works
 */
export function workElement(name, works) {
  const data = { format: FORMAT, lesson: page.lesson, title: document.title, name, works: [...works] };
  // With no `<`, nothing that was typed can end the element.
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return make("script", { type: "application/json", id: ID, "data-checksum": checksum(json) }, json);
}

/**
 * @param {File} file
 * @returns {Promise<{name: string, works: Map<string, Work>}>}
 */
export async function readWork(file) {
  if (file.size > MOST_BYTES) throw new Refusal(labels.study_load_not_work);
  // A parsed document is inert: nothing in it runs or is fetched.
  const parsed = new DOMParser().parseFromString(await file.text(), "text/html");
  const element = parsed.getElementById(ID);
  if (!element) throw new Refusal(labels.study_load_not_work);
  const json = element.textContent ?? "";
  if (checksum(json) !== element.dataset.checksum) throw new Refusal(labels.study_load_damaged);
  const { format, lesson, title, name, works } = JSON.parse(json);
  if (format !== FORMAT) throw new Refusal(labels.study_load_newer);
  if (!same(lesson, page.lesson))
    throw new Refusal(`${labels.study_load_other} ${title} (${lesson.join(", ")})`);
  /** @type {[string, Record<string, any>][]} */
  const entries = works;
  return { name: String(name), works: new Map(entries.map(([key, work]) => [key, tidy(work, key)])) };
}
