// The panel that covers a slide's body while a program is edited, run or stepped through.
/** @import { Slide } from "web/shared/types.js" */

import { inEditor, layer, onEscape } from "web/deck/layer.js";
import { Stepper } from "web/editor/stepper.js";
import { Workbench } from "web/editor/workbench.js";
import { button, make } from "web/shared/dom.js";
import { mirrored } from "web/shared/mirror.js";
import { labels, page } from "web/shared/page.js";

const SIZES = [32, 28, 26, 24, 22, 20];
const BOTTOM = 678;
const TOOLBAR = 62;
const WIDEST = { beside: 760, above: 1168 };

const panel = make("div", { class: "live-panel", role: "dialog", hidden: "" });
const closeButton = button(labels.close_panel, () => show.close(), { class: "live-button live-close" });

/**
 * Each step keeps its own edits, so that the next one opens with its starter.
 * @type {Map<string, Workbench | Stepper>}
 */
const made = new Map();
/** @type {Workbench | Stepper | null} */
let shown = null;
/** @type {Element | null} */
let opener = null;
let room = 0;

/**
 * Takes the largest type at which the code fits, with the output beside it or under it.
 * @param {string} source
 * @param {number} [most]
 */
function fitCode(source, most = SIZES[0]) {
  const lines = source.split("\n");
  const columns = lines.reduce((longest, line) => Math.max(longest, line.length), 0) + 6;
  /** @type {(size: number, width: number, height: number) => boolean} */
  const fits = (size, width, height) =>
    size <= most && columns * 0.6 * size + 20 <= width && (lines.length + 1) * 1.3 * size + 16 <= height;
  const beside = SIZES.find((size) => fits(size, WIDEST.beside, room)) ?? 0;
  const above = SIZES.find((size) => fits(size, WIDEST.above, room * 0.56)) ?? 0;
  const size = Math.max(beside, above, SIZES[SIZES.length - 1]);
  panel.classList.toggle("live-above", above > beside);
  panel.style.setProperty("--size", `${size}px`);
  panel.style.setProperty(
    "--across",
    `${Math.min(Math.max(columns * 0.6 * size + 20, 640), WIDEST.beside)}px`,
  );
}

/**
 * @param {Slide} slide
 * @param {Workbench | Stepper} content
 * @param {string} source
 * @param {string} title
 */
function open(slide, content, source, title) {
  if (content === shown) return;
  closePanel();
  shown = content;
  opener = document.activeElement;
  room = BOTTOM - slide.top - TOOLBAR;
  fitCode(source);
  content.toolbar.append(closeButton);
  panel.style.inset = `${slide.top}px 0 ${720 - BOTTOM}px`;
  panel.setAttribute("aria-label", title);
  panel.replaceChildren(content.element);
  panel.hidden = false;
}

/** In this window alone. */
export function closePanel() {
  if (!shown) return;
  const hadFocus = panel.contains(document.activeElement);
  if (shown instanceof Workbench) shown.stop();
  shown = null;
  panel.hidden = true;
  panel.replaceChildren();
  if (hadFocus && opener instanceof HTMLElement) opener.focus();
}

/**
 * @template {Workbench | Stepper} Content
 * @param {string} name
 * @param {() => Content} create
 */
function once(name, create) {
  if (!made.has(name)) made.set(name, create());
  return /** @type {Content} */ (made.get(name));
}

const show = mirrored("panel", {
  program(/** @type {Slide} */ slide, /** @type {string} */ id) {
    const name = `program ${slide.step} ${id}`;
    const program = page.programs[id];
    // Type may shrink as the program grows, but it does not jump back and forth.
    const refit = (/** @type {string} */ source) =>
      fitCode(source, Number.parseInt(panel.style.getPropertyValue("--size"), 10));
    const bench = once(name, () => new Workbench(name, program, refit));
    open(slide, bench, bench.editor.source, program.name);
  },
  trace(/** @type {Slide} */ slide, /** @type {number} */ question) {
    const { trace } = page.answers[question];
    const name = `trace ${question}`;
    if (!trace) return;
    const stepper = once(name, () => new Stepper(name, trace));
    open(slide, stepper, trace.source, labels.step_through);
  },
  close: closePanel,
});

/**
 * @param {Slide} slide
 * @param {string} id
 */
export function openProgram(slide, id) {
  show.program(slide, id);
  return /** @type {Workbench} */ (shown);
}

/**
 * @param {Slide} slide
 * @param {number} question
 */
export function openTrace(slide, question) {
  show.trace(slide, question);
  return /** @type {Stepper} */ (shown);
}

export function addPanel() {
  layer.append(panel);
  // In the editor, Escape only moves the focus.
  onEscape((event) => shown !== null && !inEditor(event), show.close);
}
