// In the presenter view, offers the audience's window again once it has been closed.

import { currentSlide, topRow } from "web/deck/layer.js";
import { button, make } from "web/shared/dom.js";
import { isAlone, watchWindows } from "web/shared/mirror.js";
import { labels } from "web/shared/page.js";

/** @param {string} presentation Marp's key for it. A window that is opened without it follows no other. */
export function offerAudience(presentation) {
  const reopen = () => {
    const address = new URL(location.href);
    address.search = new URLSearchParams({ sync: presentation }).toString();
    address.hash = String(currentSlide() + 1);
    open(address, "_blank", "popup,width=1280,height=720");
  };
  const offer = make("div", { class: "live-controls live-always", hidden: "" });
  offer.append(button(labels.open_audience, reopen, { class: "live-chip live-changed" }));
  topRow.prepend(offer);
  const draw = () => {
    offer.hidden = !isAlone();
  };
  watchWindows(draw);
  // The other window needs a moment to answer.
  setTimeout(draw, 1000);
}
