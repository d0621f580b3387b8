// Scrolls the editor, the output and the cards of each window as they are in the one that was used last.

import { layer } from "web/deck/layer.js";
import { all } from "web/shared/dom.js";
import { HERE, isOpen, Mirrored } from "web/shared/mirror.js";

const SCROLLERS = ":is(.live-panel, .live-why) :is([tabindex]:not(.cm-content), .live-editor, .live-files)";

/** Each box's place is how far it is across and down, from 0 to 1, since the windows differ in size. */
const scrolls = new Mirrored("scrolls", { leader: "", places: /** @type {number[][]} */ ([]) }, follow);

/** @param {HTMLElement} box */
const reach = (box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];

function follow() {
  const { leader, places } = scrolls.state;
  if (leader === HERE || !isOpen(leader)) return;
  for (const [at, box] of all(layer, SCROLLERS).entries()) {
    const [left, top] = reach(box).map((most, axis) => most * (places[at]?.[axis] ?? 0));
    box.scrollTo(left, top);
  }
}

function lead() {
  const places = all(layer, SCROLLERS).map((box) =>
    reach(box).map((most, axis) => most && [box.scrollLeft, box.scrollTop][axis] / most),
  );
  const { state } = scrolls;
  if (state.leader !== HERE || String(places) !== String(state.places)) scrolls.set({ leader: HERE, places });
}

export function addScrolling() {
  const keepInStep = () => (scrolls.state.leader === HERE ? lead() : follow());
  for (const event of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(event, lead, { capture: true, passive: true });
  }
  layer.addEventListener("scroll", () => scrolls.state.leader === HERE && lead(), true);
  new MutationObserver(keepInStep).observe(layer, { childList: true, subtree: true });
}
