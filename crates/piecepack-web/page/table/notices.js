// Messages beside the board, which never block play.

import { html } from "../dom.js";

export class Notices {
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();
  #box;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
  }

  /**
   * Shows a notice, in place of any other of its kind.
   * @param {string} kind
   * @param {...(import("../dom.js").Child | import("../dom.js").Child[])} content
   */
  show(kind, ...content) {
    const notice = html("div", { class: "notice", "data-kind": kind }, ...content);
    const old = this.#shown.get(kind);
    // Drawing it again would read it out again, and take the focus from its buttons.
    if (old?.textContent === notice.textContent) return;
    if (old) old.replaceWith(notice);
    else this.#box.prepend(notice);
    this.#shown.set(kind, notice);
  }

  /** @param {string} kind */
  clear(kind) {
    this.#shown.get(kind)?.remove();
    this.#shown.delete(kind);
  }

  /**
   * A button that clears a notice.
   * @param {string} kind
   * @param {string} label
   * @param {() => void} [then]
   */
  dismisser(kind, label, then) {
    const onclick = () => {
      this.clear(kind);
      then?.();
    };
    return html("button", { type: "button", onclick }, label);
  }
}
