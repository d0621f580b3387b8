// The lesson's state in a word, and its problems in a panel over the last good version.
/** @import { Lesson, Problem } from "web/preview/types.js" */
import { make, one } from "web/shared/dom.js";

const panel = /** @type {HTMLDetailsElement} */ (one(document, "#problems"));
let listed = "";

/**
 * @param {string} text
 * @param {string} [tone]
 */
export function showStatus(text, tone = "") {
  const status = one(document, "#status");
  if (status.textContent !== text) status.textContent = text;
  status.dataset.tone = tone;
}

/** @param {Problem} problem */
function item({ at, severity, message, excerpt, detail }) {
  const words = message.split(/`([^`]+)`/).map((text, index) => (index % 2 ? make("code", {}, text) : text));
  return make(
    "li",
    { "data-tone": severity },
    make("p", {}, make("strong", {}, severity), " ", make("code", {}, at)),
    make("p", { class: "message" }, ...words),
    ...(excerpt ? [make("pre", { class: "excerpt" }, excerpt)] : []),
    ...(detail ? [make("pre", {}, detail)] : []),
  );
}

/** @param {Lesson | null} lesson */
export function showProblems(lesson) {
  const problems = [...(lesson?.problems ?? [])];
  if (lesson?.failure) {
    const message = "The lesson could not be checked.";
    problems.unshift({ at: "", severity: "error", message, excerpt: "", detail: lesson.failure });
  }
  const [errors, warnings] = ["error", "warning"].map((kind) =>
    problems.filter((it) => it.severity === kind),
  );
  const tally = [errors, warnings]
    .filter((kind) => kind.length)
    .map((kind) => `${kind.length} ${kind[0].severity}${kind.length > 1 ? "s" : ""}`)
    .join(", ");
  const tone = errors.length ? "error" : warnings.length ? "warning" : "fine";
  if (!lesson) showStatus("No lesson", "error");
  else if (lesson.slow) showStatus("Running the code…");
  else if (!lesson.version && !tally) showStatus("Checking…");
  else showStatus(tally || "No problems", tone);

  panel.hidden = !tally;
  panel.dataset.tone = tone;
  const behind = errors.length && lesson?.version ? ". Showing the last good version." : "";
  one(panel, "summary").textContent = tally + behind;
  one(panel, "ol").replaceChildren(...[...errors, ...warnings].map(item));
  // A panel that the author has folded stays so until there is something new in it.
  const messages = JSON.stringify(problems.map((problem) => problem.message));
  if (messages !== listed) panel.open = true;
  listed = messages;
}
