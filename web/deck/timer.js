// A click on a step's minutes counts them down. The timer stays in view as the slides turn.

import { topRow } from "web/deck/launchers.js";
import { makePressable } from "web/deck/pressable.js";
import { all, button, make } from "web/shared/dom.js";
import { mirrored } from "web/shared/mirror.js";
import { labels } from "web/shared/page.js";

/** Milliseconds that were left at `since`, which is null during a pause. The clock counts, not the ticks. */
let left = 0;
/** @type {number | null} */
let since = null;
let ticker = 0;

const remaining = () => Math.max(left - (since === null ? 0 : Date.now() - since), 0);

const digits = make("span", { role: "timer" });
const face = button("", () => show.set(remaining(), since === null ? Date.now() : null));
const alarm = make("span", { class: "live-unseen", role: "alert" });
const remove = button("×", () => show.remove(), { "aria-label": labels.remove_timer });
const timer = make("div", { class: "live-timer", hidden: "" }, face, remove, alarm);

function draw() {
  const seconds = Math.ceil(remaining() / 1000);
  digits.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  face.title = since === null ? labels.resume_timer : labels.pause_timer;
  const state = since === null ? "paused" : "running";
  timer.dataset.state = seconds ? state : "over";
  alarm.textContent = seconds ? "" : labels.time_is_up;
  if (!seconds) clearInterval(ticker);
}

const show = mirrored("timer", {
  set(/** @type {number} */ milliseconds, /** @type {number | null} */ from) {
    [left, since] = [milliseconds, from];
    clearInterval(ticker);
    ticker = setInterval(draw, 250);
    timer.hidden = false;
    draw();
  },
  remove() {
    clearInterval(ticker);
    timer.hidden = true;
  },
});

/** @param {HTMLElement} section */
export function offerTimer(section) {
  for (const minutes of all(section, ".minutes[data-minutes]")) {
    minutes.title = labels.start_timer;
    makePressable(minutes, () => show.set(Number(minutes.dataset.minutes) * 60_000, Date.now()));
  }
}

export function addTimer() {
  face.append(digits);
  topRow.append(timer);
}
