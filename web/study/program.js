// The editors of the study page.
/** @import { Piece } from "web/shared/store.js" */
/** @import { Program } from "web/shared/types.js" */
/** @import { Work } from "web/study/work.js" */
import { Draft } from "web/editor/draft.js";
import { Workbench } from "web/editor/workbench.js";
import { one } from "web/shared/dom.js";
import { page } from "web/shared/page.js";
import { savedWork } from "web/study/saved.js";
import { offerVersions } from "web/study/versions.js";

/** @type {Map<HTMLElement, Draft>} By the element that holds its editor. */
export const drafts = new Map();

/**
 * @param {HTMLElement} place
 * @param {Program} program
 * @param {Piece<Work>} saved
 */
export function addEditor(place, program, saved) {
  const draft = new Draft(program, saved);
  place.replaceChildren(new Workbench(saved.name, draft).element);
  drafts.set(place, draft);
  return draft;
}

/** @param {HTMLElement} element */
export function setUpProgram(element) {
  const saved = savedWork(element);
  const draft = addEditor(one(element, ".editor"), page.programs[element.dataset.program ?? ""], saved);
  // The style sheet then takes away the recorded results, which are not what the edited code gives.
  const draw = () => element.toggleAttribute("data-edited", draft.edited);
  draft.watch(draw);
  draw();
  offerVersions(element, saved);
}
