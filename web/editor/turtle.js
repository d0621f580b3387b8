// The turtle's window, above what a program prints. portable/live_turtle.py draws its frames.
/** @import { Figure } from "web/shared/types.js" */
import { make } from "web/shared/dom.js";

export class TurtleWindow {
  element = make("div", { class: "live-turtle", hidden: "" });
  /** @type {Figure | null} */
  #wanted = null;
  #isLoading = false;

  /** @param {Figure | null} frame */
  show(frame) {
    if (frame?.src === this.#wanted?.src) return;
    this.#wanted = frame;
    this.element.hidden = !frame;
    if (!frame) this.element.replaceChildren();
    else if (!this.#isLoading) this.#load(frame);
  }

  /**
   * A frame takes the last one's place only when it is ready, or it would flicker. Those between are dropped.
   * @param {Figure} frame
   */
  #load(frame) {
    this.#isLoading = true;
    const image = make("img", frame);
    const loaded = () => {
      this.#isLoading = false;
      if (!this.#wanted) return;
      this.element.replaceChildren(image);
      if (this.#wanted !== frame) this.#load(this.#wanted);
    };
    image.addEventListener("load", loaded);
    image.addEventListener("error", loaded);
  }
}
