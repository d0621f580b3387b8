// A layer that lies exactly over the current slide and holds every control.
// It is outside Marp's SVG, where Safari misplaces positioned elements and Marp takes the wheel and swipes.
import { all, make, one } from "web/shared/dom.js";

const [WIDTH, HEIGHT] = [1280, 720];
const CLICKER_KEYS = ["PageUp", "PageDown"];

/** In the row of the stage's word. */
export const topRow = make("div", { class: "live-top-row" });
export const layer = make("div", { class: "live-layer" }, topRow);

const frames = all(document, "svg.bespoke-marp-slide");

export function currentSlide() {
  return frames.findIndex((frame) => frame.classList.contains("bespoke-marp-active"));
}

/** @param {number} slide From 0. */
export function sectionOf(slide) {
  return one(frames[slide], `section[id="${slide + 1}"]`);
}

/**
 * Where an element or text of the current slide is, in the slide's own pixels.
 * @param {Element | Range} element
 */
export function placeOf(element) {
  const [whole, part] = [sectionOf(currentSlide()), element].map((it) => it.getBoundingClientRect());
  const scale = whole.width / WIDTH;
  return {
    top: (part.top - whole.top) / scale,
    bottom: (part.bottom - whole.top) / scale,
    left: (part.left - whole.left) / scale,
    right: (part.right - whole.left) / scale,
  };
}

function fit() {
  const frame = frames[currentSlide()].getBoundingClientRect();
  const scale = Math.min(frame.width / WIDTH, frame.height / HEIGHT);
  const left = frame.left + (frame.width - WIDTH * scale) / 2;
  const top = frame.top + (frame.height - HEIGHT * scale) / 2;
  layer.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  // The style sheet keeps touch targets at their true size, and uses the room under the slide.
  document.body.style.setProperty("--live-scale", String(scale));
  layer.style.setProperty("--spare", `${(top - frame.top) / scale}px`);
}

/**
 * Gives Escape to the first that wants it.
 * @param {(event: KeyboardEvent) => boolean} wanted
 * @param {() => void} action
 */
export function onEscape(wanted, action) {
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    if (event.key !== "Escape" || !wanted(event)) return;
    event.stopImmediatePropagation();
    action();
  };
  addEventListener("keydown", pressed, true);
}

/**
 * Tells whether a key was pressed in the code editor.
 * @param {Event} event
 */
export function inEditor({ target }) {
  return target instanceof HTMLElement && target.matches("textarea, [contenteditable]");
}

/**
 * Marp listens on the document, so a key that a control needs must not get that far.
 * @param {KeyboardEvent} event
 */
function keepKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (CLICKER_KEYS.includes(event.key)) return;
  const typing = inEditor(event) || target.matches("input");
  const pressing = target.matches("button") && event.key === " ";
  const scrolling = target.matches("[tabindex]") && /^Arrow(Up|Down)$/.test(event.key);
  if (typing || pressing || scrolling) event.stopPropagation();
}

/**
 * For Marp, Escape opens the overview, which would put the coming answers on the projector.
 * @param {KeyboardEvent} event
 */
function keepEscape(event) {
  const closesOverview = document.querySelector('.bespoke-marp-overview[data-open="1"]');
  if (event.key === "Escape" && !closesOverview) event.stopPropagation();
}

/** @param {(slide: number, before: number) => void} turned Called at once, and whenever another slide shows. */
export function followSlides(turned) {
  const stage = /** @type {HTMLElement} */ (frames[0].parentElement);
  document.body.append(layer);
  layer.addEventListener("keydown", keepKey);
  document.documentElement.addEventListener("keydown", keepEscape);
  // After a click, Space should turn the slide as before, and not press the button again.
  layer.addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".live-controls, .live-timer")) event.preventDefault();
  });
  let shown = -1;
  const follow = () => {
    if (shown === currentSlide()) return;
    const before = shown;
    shown = currentSlide();
    fit();
    turned(shown, before);
  };
  const observer = new MutationObserver(follow);
  for (const frame of frames) observer.observe(frame, { attributeFilter: ["class"] });
  new ResizeObserver(fit).observe(stage);
  follow();
}
