/**
 * Which part of a lesson to show after a save.
 * @param {string[][]} before Each part in a few forms, the most telling first: its words, then its markup.
 * @param {string[][]} after
 * @param {(part: number) => boolean} inView
 * @returns {number | null} Null to stay.
 */
export function editedPart(before, after, inView) {
  for (const form of after[0]?.keys() ?? []) {
    const changed = [...after.keys()].filter((part) => after[part][form] !== before[part]?.[form]);
    // All that follows an added or a removed part has moved, so only the first difference tells.
    if (before.length !== after.length) return changed[0] ?? after.length - 1;
    if (changed.length) return changed.some(inView) ? null : changed[0];
  }
  return null;
}
