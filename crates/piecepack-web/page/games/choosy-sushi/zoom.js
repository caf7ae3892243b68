// The belt's size on the screen: whole, or twice as large and following the waiter.

import { html } from "../../dom.js";

export class Zoom {
  button = html("button", { type: "button", class: "zoom", "data-aside": true, "aria-pressed": "false", onclick: () => this.#toggle() }, "Zoom");
  #frame;
  #belt;
  /** @type {import("./layout.js").Point} */
  #centre = { x: 0, y: 0 };

  /**
   * @param {HTMLElement} frame It scrolls.
   * @param {SVGSVGElement} belt
   */
  constructor(frame, belt) {
    this.#frame = frame;
    this.#belt = belt;
    new ResizeObserver(() => this.measure()).observe(belt);
  }

  /** Tells the style sheet how many pixels a unit of the picture is, so that numbers stay legible. */
  measure() {
    this.#belt.style.setProperty("--scale", String(this.#belt.getScreenCTM()?.a || 1));
  }

  /** @param {import("./layout.js").Point} point */
  follow(point) {
    if (point === this.#centre) return;
    this.#centre = point;
    this.#scroll();
  }

  #toggle() {
    const isZoomed = this.#frame.classList.toggle("zoomed");
    this.button.setAttribute("aria-pressed", String(isZoomed));
    this.#frame.tabIndex = isZoomed ? 0 : -1;
    this.#scroll();
  }

  #scroll() {
    const { x, y } = new DOMPoint(this.#centre.x, this.#centre.y).matrixTransform(this.#belt.getScreenCTM() ?? undefined);
    const { left, top, width, height } = this.#frame.getBoundingClientRect();
    this.#frame.scrollBy(x - left - width / 2, y - top - height / 2);
  }
}
