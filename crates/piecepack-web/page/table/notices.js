// Messages beside the board, which never cover it and can all be closed.

import { html } from "../dom.js";

/** Milliseconds for which a closed notice stays away, even if its cause remains. */
const QUIET = 60_000;

export class Notices {
  /** One that was closed stays here for that long. @type {Map<string, HTMLElement>} */
  #shown = new Map();
  #box;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
  }

  /**
   * Shows a notice, in place of any other of its kind.
   * @param {string} kind
   * @param {import("../dom.js").Child[]} content
   * @param {{label?: string, closed?: () => void}} [closing] The name of its ×, and what else that does.
   */
  show(kind, content, { label = "Close this notice", closed } = {}) {
    const onclick = () => {
      notice.remove();
      setTimeout(() => this.#shown.get(kind) === notice && this.#shown.delete(kind), QUIET);
      closed?.();
    };
    const close = html("button", { type: "button", class: "quiet close", "aria-label": label, onclick }, "×");
    const notice = html("div", { class: "notice", "data-kind": kind }, close, content);
    const old = this.#shown.get(kind);
    // Drawing it again would read it out again, and take the focus from its buttons.
    if (old?.textContent === notice.textContent) return;
    old?.remove();
    this.#box.prepend(notice);
    this.#box.parentElement?.scrollTo({ top: 0 });
    this.#shown.set(kind, notice);
  }

  /** @param {string} kind */
  clear(kind) {
    this.#shown.get(kind)?.remove();
    this.#shown.delete(kind);
  }
}
