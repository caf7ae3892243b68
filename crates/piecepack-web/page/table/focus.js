// Keeping the keyboard's place while the board is redrawn under it.

import { byId } from "../dom.js";

const CHOICES = ":is(button, input, select, [data-target]):not(:disabled, [tabindex='-1'], [aria-disabled='true'], [data-aside])";

/** @param {Element} element */
function labelOf(element) {
  // A thing whose label changes as it is played keeps a key.
  return element.getAttribute("data-focus") ?? element.getAttribute("aria-label") ?? element.textContent;
}

/** @param {string} id */
function choicesIn(id) {
  const found = /** @type {NodeListOf<HTMLElement | SVGElement>} */ (byId(id).querySelectorAll(CHOICES));
  return [...found].filter((element) => element.getClientRects().length > 0);
}

/** Whenever the focused element goes, the focus moves to a choice, or waits on the question until there is one. */
export function keepFocus() {
  const prompt = byId("prompt");
  // A pointer's user is left alone: boards preview whatever has the focus.
  let keyboard = false;
  let parked = false;
  /** @type {Element | null} */
  let last = null;

  addEventListener("pointerdown", () => (keyboard = false), true);
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target !== prompt) [last, parked] = [target, false];
  });
  addEventListener(
    "keydown",
    (event) => {
      keyboard = true;
      // A held key must not go on to answer the next decision too.
      if (event.repeat && (event.key === "Enter" || event.key === " ") && last?.matches("button, [data-target]")) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    true,
  );

  const restore = () => {
    if (!keyboard || !last) return;
    const active = document.activeElement;
    const gone = !last.isConnected || last.getClientRects().length === 0 || !last.matches(`${CHOICES}, a, summary, [tabindex]`);
    if (!(parked && active === prompt) && !(gone && (active === document.body || active === last))) return;
    const { state } = document.body.dataset;
    const areas = state === "yours" ? ["stage", "controls"] : state === "over" ? ["afterwards", "replay"] : [];
    const choices = areas.flatMap(choicesIn);
    const label = labelOf(last);
    const choice = choices.find((element) => labelOf(element) === label) ?? choices[0];
    parked = !choice;
    (choice ?? prompt).focus({ preventScroll: parked });
  };
  const watched = ["data-state", "hidden", "disabled", "tabindex"];
  new MutationObserver(restore).observe(document.body, { subtree: true, childList: true, attributeFilter: watched });
}
