// Returns what is wrong with the slides of an open deck: clipped, overlapping or small text and pictures.
() => {
  const faults = [];
  const SLACK = 1.5;
  for (const section of document.querySelectorAll("section[id]")) {
    const frame = section.getBoundingClientRect();
    const zoom = frame.width / 1280;
    const fault = (what, node) => faults.push(`slide ${section.id}: ${what}: ${(node.textContent || node.alt).slice(0, 40)}`);
    const items = [...section.querySelectorAll("img, mjx-container")].map((node) => ({ node, rect: node.getBoundingClientRect() }));
    const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const parent = node.parentElement;
      if (!node.data.trim() || !parent.checkVisibility() || parent.closest("button, mjx-container")) continue;
      const size = parseFloat(getComputedStyle(parent).fontSize);
      const least = parent.closest("header, footer, .label, .minutes, .tags") ? 16 : parent.closest("code, .gutter") ? 20 : 24;
      if (size < least) fault(`${size} px`, node);
      for (const word of node.data.matchAll(/\S+/g)) {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        for (const { left, right, top, bottom } of range.getClientRects()) {
          // A font's own box is taller than its line, so take the em box around the middle.
          const middle = (top + bottom) / 2;
          const half = 0.45 * size * zoom;
          items.push({ node, rect: { left, right, top: middle - half, bottom: middle + half } });
          if (bottom - top < 0.9 * size * zoom) fault("scaled down", node);
        }
      }
    }
    for (const { node, rect } of items) {
      for (let box = node.parentElement; box !== section.parentElement; box = box.parentElement) {
        if (getComputedStyle(box).display === "inline") continue;
        const outer = box.getBoundingClientRect();
        const beyond = Math.max(outer.left - rect.left, rect.right - outer.right, outer.top - rect.top, rect.bottom - outer.bottom);
        if (beyond > SLACK) fault(`sticks out of ${box.className || box.tagName} by ${beyond.toFixed(1)} px`, node);
      }
    }
    for (const child of section.querySelectorAll(":scope > :not(header, footer, script)")) {
      const rect = child.getBoundingClientRect();
      const beyond = Math.max((rect.bottom - frame.top) / zoom - 672, (rect.right - frame.left) / zoom - 1224);
      if (beyond > SLACK) fault(`leaves the body by ${beyond.toFixed(1)} px`, child);
    }
    items.forEach((one, index) => {
      for (const other of items.slice(index + 1)) {
        const across = Math.min(one.rect.right, other.rect.right) - Math.max(one.rect.left, other.rect.left);
        const down = Math.min(one.rect.bottom, other.rect.bottom) - Math.max(one.rect.top, other.rect.top);
        if (across > SLACK && down > SLACK && one.node !== other.node) fault("overlaps", one.node);
      }
    });
  }
  return [...new Set(faults)];
}
