// Puts the way that a run ended into words.
/** @import { Ending } from "web/shared/types.js" */
import { labels } from "web/shared/page.js";

/** @type {Partial<Record<Ending["kind"], string>>} */
const NOTICES = {
  flood: labels.program_flooded,
  slow: labels.program_too_slow,
  starved: labels.study_input_ran_out,
  crashed: labels.python_crashed,
  unavailable: labels.runtime_missing,
};

/**
 * Whether the browser is at fault, and not the code.
 * @param {Ending} ending
 */
export function cannotRunHere(ending) {
  return ending.kind === "unavailable" || ending.kind === "missing";
}

/** @param {Ending} ending */
export function noticeOf(ending) {
  if (ending.note) return ending.note;
  return ending.kind === "missing"
    ? `${labels.package_missing} ${ending.module}.`
    : (NOTICES[ending.kind] ?? "");
}

/** @param {Ending} ending */
export function statusOf(ending) {
  if (cannotRunHere(ending)) return "";
  if (ending.kind === "finished") return labels.program_finished;
  return ending.kind === "error" ? labels.program_failed : labels.program_stopped;
}
