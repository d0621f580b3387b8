// Makes all of the page's text larger or smaller, and remembers the size for every lesson.
import { one, setAvailable } from "web/shared/dom.js";
import { Store } from "web/shared/store.js";

const SCALES = [1, 1.15, 1.3, 1.5, 1.75, 2];

export function offerSizes() {
  const saved = new Store("lessonkit-study-view ").piece("text");
  const [smaller, larger] = [one(document, "#smaller"), one(document, "#larger")];
  const step = () => Math.max(SCALES.indexOf(saved.work.scale), 0);

  function draw() {
    document.documentElement.style.setProperty("--scale", String(SCALES[step()]));
    setAvailable(smaller, step() > 0);
    setAvailable(larger, step() < SCALES.length - 1);
  }

  /** @param {number} by */
  function resize(by) {
    saved.save({ scale: SCALES[step() + by] ?? SCALES[step()] });
    draw();
  }

  smaller.addEventListener("click", () => resize(-1));
  larger.addEventListener("click", () => resize(1));
  saved.watch(draw);
  draw();
}
