// Returns the numbers of an open deck's answer slides that move their question, and of those whose lower half is empty.
() => {
  const slides = [...document.querySelectorAll("section[id]")];
  const place = (slide, node) => {
    const [frame, rect] = [slide, node].map((it) => it.getBoundingClientRect());
    const zoom = frame.width / 1280;
    const [left, top, width, bottom] = [rect.left - frame.left, rect.top - frame.top, rect.width, rect.bottom - frame.top];
    return { left: left / zoom, top: top / zoom, width: width / zoom, bottom: bottom / zoom, size: getComputedStyle(node).fontSize };
  };
  const parts = (slide) => [...slide.querySelectorAll(".prompt, .option, .listing, .table, .figure, :scope > p, .stack > p")];
  const same = (one, other) => one.size === other.size && ["left", "top", "width"].every((side) => Math.abs(one[side] - other[side]) < 1);
  const [moved, empty] = [[], []];
  let question;
  for (const slide of slides) {
    if (!slide.classList.contains("answer")) question = slide;
    else if (!slide.querySelector(".prompt.task")) {
      const now = parts(slide).map((node) => place(slide, node));
      const stays = (node) => now.some((other) => same(place(question, node), other));
      if (!parts(question).every(stays)) moved.push(Number(slide.id));
    }
    // Only words and pictures count: no panel's padding, and no room kept for an answer.
    const inked = [...slide.querySelectorAll("p, li, td, .line, img")];
    if (!inked.some((node) => place(slide, node).bottom > 400)) empty.push(Number(slide.id));
  }
  return { moved, empty };
}
