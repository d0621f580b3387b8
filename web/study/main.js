// The script of study.html.

import { Draft } from "web/editor/draft.js";
import { Workbench } from "web/editor/workbench.js";
import { startInBackground } from "web/runtime/workers.js";
import { all, one } from "web/shared/dom.js";
import { labels, page } from "web/shared/page.js";
import { setUpQuestion } from "web/study/question.js";
import { clearWork, savedWork, watchStorage } from "web/study/saved.js";
import { setUpTask } from "web/study/task.js";

/** @param {HTMLElement} place */
function setUpProgram(place) {
  const program = page.programs[place.dataset.program ?? ""];
  const name = place.dataset.work ?? "";
  const draft = new Draft(program, { name, ...savedWork(place), watch() {} });
  place.replaceChildren(new Workbench(name, draft).element);
}

watchStorage(() => {
  const keeping = one(document, "#keeping");
  keeping.textContent = labels.study_not_kept;
  keeping.className = "callout";
  one(document, "main").prepend(keeping);
});
all(document, ".program").forEach(setUpProgram);
all(document, ".question").forEach(setUpQuestion);
all(document, ".task").forEach(setUpTask);

one(document, "#clear").addEventListener("click", () => {
  if (!confirm(labels.study_clear_confirm)) return;
  clearWork();
  location.reload();
});

// On a narrow screen the contents would push the lesson out of sight.
if (matchMedia("(max-width: 56rem)").matches) one(document, "nav details").removeAttribute("open");

startInBackground();
