// The script of study.html.

import { startInBackground } from "web/runtime/workers.js";
import { all, one } from "web/shared/dom.js";
import { setUpHandIn } from "web/study/handin.js";
import { addTwins, removeTwins } from "web/study/paper.js";
import { setUpProgram } from "web/study/program.js";
import { setUpQuestion } from "web/study/question.js";
import { followEdits, store } from "web/study/saved.js";
import { offerSizes } from "web/study/size.js";
import { setUpTask } from "web/study/task.js";
import { showLeftOver } from "web/study/versions.js";

offerSizes();
store.watchKeeping((kept) => {
  one(document, "#not-kept").hidden = kept;
  one(document, "#kept").hidden = !kept;
});
followEdits();
// In the lesson's order, in which an edit reaches the programs that use it.
for (const piece of all(document, "[data-work]")) {
  if (piece.matches(".program")) setUpProgram(piece);
  else if (piece.matches(".task")) setUpTask(piece);
  else setUpQuestion(piece);
}
showLeftOver();
setUpHandIn();
addEventListener("beforeprint", addTwins);
addEventListener("afterprint", removeTwins);

// On a narrow screen the contents would push the lesson out of sight.
if (getComputedStyle(one(document, "nav")).position !== "sticky") {
  one(document, "nav details").removeAttribute("open");
}

startInBackground();
