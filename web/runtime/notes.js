// Says why a run's result may not be the one that the lesson shows.
/** @import { Ending } from "web/shared/types.js" */
import { labels, page } from "web/shared/page.js";

/**
 * @param {Ending} ending
 * @param {string[]} edited The files of the earlier programs that ran as edited.
 * @returns {string | undefined}
 */
export function noteOn(ending, edited) {
  if (ending.other_python) {
    const versions = `${labels.python_of_lesson} ${page.python}. ${labels.python_of_page} ${ending.other_python}.`;
    return `${labels.pythons_differ} ${versions}`;
  }
  if (!edited.length) return undefined;
  if (ending.kind === "starved") return `${labels.edit_asks_more} ${edited.join(", ")}`;
  const ranToItsEnd = ending.kind === "finished" || ending.kind === "error";
  return ranToItsEnd ? `${labels.ran_after_edits} ${edited.join(", ")}` : undefined;
}
