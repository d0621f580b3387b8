// Reads, fills and marks the fields of a question, whatever their kind.
import { all } from "web/shared/dom.js";

/**
 * @typedef {object} Fields
 * @property {() => string[]} read
 * @property {(values: string[]) => void} fill
 * @property {() => HTMLElement[]} holders The element to mark for each value.
 */

/** @param {HTMLElement} root */
const inputsOf = (root) => /** @type {HTMLInputElement[]} */ (all(root, "input, select, textarea"));

/**
 * @param {HTMLElement} root
 * @returns {Fields}
 */
function written(root) {
  const inputs = inputsOf(root);
  return {
    read: () => inputs.map((input) => input.value),
    fill(values) {
      for (const [at, input] of inputs.entries()) input.value = values[at] ?? "";
    },
    holders: () => inputs,
  };
}

/**
 * @param {HTMLElement} root
 * @param {string} holder
 * @returns {Fields}
 */
function ticked(root, holder) {
  const chosen = () => inputsOf(root).filter((input) => input.checked);
  return {
    read: () => chosen().map((input) => input.value),
    fill(values) {
      for (const input of inputsOf(root)) input.checked = values.includes(input.value);
    },
    holders: () => chosen().map((input) => /** @type {HTMLElement} */ (input.closest(holder))),
  };
}

/**
 * @param {HTMLElement} list
 * @returns {Fields}
 */
function ordered(list) {
  for (const button of all(list, "[data-move]")) {
    const line = /** @type {HTMLElement} */ (button.parentElement);
    button.addEventListener("click", () => {
      // The neighbour moves, so that the button keeps the focus.
      const up = button.dataset.move === "up";
      const neighbour = up ? line.previousElementSibling : line.nextElementSibling;
      if (!neighbour) return;
      line[up ? "after" : "before"](neighbour);
      list.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
  return {
    ...ticked(list, "li"),
    fill(values) {
      for (const input of inputsOf(list)) input.checked = false;
      for (const value of [...values].reverse()) {
        const input = inputsOf(list).findLast((it) => !it.checked && it.value === value);
        if (!input) continue;
        input.checked = true;
        list.prepend(/** @type {HTMLElement} */ (input.closest("li")));
      }
    },
  };
}

/**
 * A bug hunt's line, and its mend, which starts as a copy of that line and is a value only once it differs.
 * @param {HTMLElement} root
 * @returns {Fields}
 */
function mending(root) {
  const [line, mend] = inputsOf(root);
  const copy = () => all(line, ":checked")[0]?.dataset.code ?? "";
  let copied = "";
  line.addEventListener("input", () => {
    if (mend.value === copied) mend.value = copy();
    copied = copy();
  });
  return {
    read: () => (mend.value === copied ? [line.value] : [line.value, mend.value]),
    fill(values) {
      line.value = values[0] ?? "";
      copied = copy();
      mend.value = values[1] ?? copied;
    },
    holders: () => [line, mend],
  };
}

/** @param {HTMLElement} root */
export function fieldsOf(root) {
  const [list] = all(root, ".order");
  if (list) return ordered(list);
  if (root.querySelector(".mend")) return mending(root);
  return root.querySelector(".choices") ? ticked(root, ".choice") : written(root);
}
