/**
 * Makes a part of a slide work as a button, by pointer and by keyboard.
 * @param {HTMLElement} element
 * @param {() => void} action
 */
export function makePressable(element, action) {
  element.setAttribute("role", "button");
  element.tabIndex = 0;
  element.classList.add("live-pressable");
  element.addEventListener("click", () => action());
  // A click does not take the focus, so Space still turns the slide afterwards.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
}
