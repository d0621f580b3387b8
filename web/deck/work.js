// What has been typed into the deck, and the offer to reset it all.

import { afterReset } from "web/deck/puzzle.js";
import { store } from "web/deck/saved.js";
import { Draft } from "web/editor/draft.js";
import { button, make } from "web/shared/dom.js";
import { labels, page } from "web/shared/page.js";

/** @type {Map<string, Draft>} By the name of its activity. */
export const drafts = new Map();
/** @type {string[]} */
const puzzles = [];
for (const [name, activity] of Object.entries(page.activities)) {
  if (activity.kind === "program")
    drafts.set(name, new Draft(page.programs[activity.program], store.piece(name)));
  if (activity.kind === "puzzle") puzzles.push(name);
}

/** Readies the deck for the next class. Undo still has each edit. */
function resetAll() {
  for (const draft of drafts.values()) draft.reset();
  for (const name of puzzles) store.put(name, afterReset(store.piece(name).work));
  drawOffer();
}

const offer = make(
  "div",
  { class: "live-offer", hidden: "" },
  make("span", {}, labels.deck_edited),
  make(
    "div",
    { class: "live-controls" },
    button(labels.deck_reset, resetAll, { class: "live-button live-main" }),
  ),
);
let onCover = false;

function drawOffer() {
  const hasEdits = [...drafts.values()].some((draft) => draft.edited);
  offer.hidden = !onCover || !(hasEdits || puzzles.some((name) => store.piece(name).work.values));
}

/** @param {boolean} isCover Each class starts there, so that is where the way back is offered. */
export function offerReset(isCover) {
  onCover = isCover;
  drawOffer();
}

/** @param {HTMLElement} layer */
export function addWork(layer) {
  layer.append(offer);
  for (const name of [...drafts.keys(), ...puzzles]) store.piece(name).watch(drawOffer);
}
