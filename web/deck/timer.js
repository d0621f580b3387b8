// A click on a step's minutes counts them down. The timer stays in view as the slides turn.

import { topRow } from "web/deck/layer.js";
import { makePressable } from "web/deck/pressable.js";
import { all, button, make } from "web/shared/dom.js";
import { Mirrored } from "web/shared/mirror.js";
import { labels } from "web/shared/page.js";

/** `left` is the milliseconds that were left at `since`, which is null in a pause. The clock counts, not the ticks. */
const clock = new Mirrored(
  "timer",
  { shown: false, left: 0, since: /** @type {number | null} */ (null) },
  draw,
);
let ticker = 0;

function remaining() {
  const { left, since } = clock.state;
  return Math.max(left - (since === null ? 0 : Date.now() - since), 0);
}

function pauseOrResume() {
  clock.set({ left: remaining(), since: clock.state.since === null ? Date.now() : null });
}

const digits = make("span", { role: "timer" });
const face = button("", pauseOrResume);
const alarm = make("span", { class: "live-unseen", role: "alert" });
const remove = button("×", () => clock.set({ shown: false }), { "aria-label": labels.remove_timer });
const timer = make("div", { class: "live-timer", hidden: "" }, face, remove, alarm);

function draw() {
  const { shown, since } = clock.state;
  const seconds = Math.ceil(remaining() / 1000);
  timer.hidden = !shown;
  digits.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  face.title = since === null ? labels.resume_timer : labels.pause_timer;
  const state = since === null ? "paused" : "running";
  timer.dataset.state = seconds ? state : "over";
  alarm.textContent = seconds ? "" : labels.time_is_up;
  clearTimeout(ticker);
  if (shown && seconds) ticker = setTimeout(draw, 250);
}

/** @param {HTMLElement} section */
export function offerTimer(section) {
  for (const minutes of all(section, ".minutes[data-minutes]")) {
    minutes.title = labels.start_timer;
    const left = Number(minutes.dataset.minutes) * 60_000;
    makePressable(minutes, () => clock.set({ shown: true, left, since: Date.now() }));
  }
}

export function addTimer() {
  face.append(digits);
  topRow.append(timer);
  draw();
}
