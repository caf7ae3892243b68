// One deliberate press does one thing. The second half of a double click would land on whatever the
// first half brought up, so for a moment a shield lies where the pointer was. See theme.css.

/** Longer than the gap within a double click, in milliseconds. */
const SHIELDED = 400;

const root = document.documentElement;

export function isShielded() {
  return root.hasAttribute("data-pressed");
}

/** Shields every button, link and board, but for a button with `data-repeats`. */
export function shieldPresses() {
  let timer = 0;
  /** @param {MouseEvent} event */
  const shield = ({ target, detail, clientX, clientY }) => {
    const isByKey = detail === 0;
    if (isByKey || !(target instanceof Element) || !target.closest("button:not([data-repeats]), a, #stage")) return;
    root.style.setProperty("--pressed-x", `${clientX}px`);
    root.style.setProperty("--pressed-y", `${clientY}px`);
    root.toggleAttribute("data-pressed", true);
    clearTimeout(timer);
    timer = setTimeout(() => root.removeAttribute("data-pressed"), SHIELDED);
  };
  addEventListener("click", shield, true);
}
