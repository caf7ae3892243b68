// The game in sentences. Only a window of it is in the page, however long the game.

import { byId, html } from "../dom.js";
import { retold } from "../wording.js";

/** @typedef {import("../contract.js").Told} Told */

const WINDOW = 200;
const LATEST = 3;

export class Log {
  #box = byId("log");
  #latest = byId("latest");
  #list = html("ol");
  #earlier = html("button", { type: "button", class: "quiet", onclick: () => this.#goBack() }, "Show earlier steps");
  #later = html("button", { type: "button", class: "quiet", onclick: () => this.#returnToEnd() }, "Show the latest steps");
  /** @type {Told[]} */
  #entries = [];
  /** @type {string[]} */
  #names = [];
  /** The entries from `#from` up to `#to` are in the page, of `#count` that have been told. */
  #from = 0;
  #to = 0;
  #count = 0;
  /** Whether the reader is at the end, and so wants to stay there. */
  #pinned = true;
  /** Where the log stood after it last moved or changed size. */
  #last = { top: 0, height: 0 };
  #marker;

  /** @param {(seat: number) => SVGElement} marker */
  constructor(marker) {
    this.#marker = marker;
    const box = this.#box;
    box.append(this.#earlier, this.#list, this.#later);
    box.addEventListener("scroll", () => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
      // A scroll that comes with a change of height is the browser's doing, not the reader's.
      const wentBack = box.scrollTop < this.#last.top && box.clientHeight === this.#last.height;
      if (atEnd || wentBack) this.#pinned = atEnd;
      this.#notePlace();
    });
    const resized = new ResizeObserver(() => this.#keepEnd());
    resized.observe(box);
    resized.observe(this.#list);
  }

  /**
   * @param {Told[]} entries By step. In a replay it has holes, where steps have not been fetched.
   * @param {number} count How many have been told.
   * @param {string[]} names
   */
  show(entries, count, names) {
    const same = entries === this.#entries && names.join("\n") === this.#names.join("\n");
    if (same && count === this.#count) return;
    const continues = same && count > this.#count && count - this.#count < WINDOW;
    const [told, atEnd] = [this.#count, this.#to === this.#count];
    [this.#entries, this.#names, this.#count] = [entries, names, count];

    if (!continues) this.#latest.replaceChildren();
    for (const entry of entries.slice(Math.max(continues ? told : 0, count - LATEST), count)) {
      // A screen reader is spared the routine steps.
      this.#latest.append(html("p", { "aria-hidden": entry.routine && "true" }, retold(entry, names)));
      if (this.#latest.childElementCount > LATEST) this.#latest.firstElementChild?.remove();
    }

    const fits = count - this.#from <= 2 * WINDOW;
    if (continues && atEnd && fits) this.#extend(count);
    else if (!continues || (atEnd && this.#pinned)) this.#showEnd();
    else this.#later.hidden = false;
  }

  #keepEnd() {
    if (this.#pinned) this.#box.scrollTop = this.#box.scrollHeight;
    this.#notePlace();
  }

  #notePlace() {
    this.#last = { top: this.#box.scrollTop, height: this.#box.clientHeight };
  }

  #showEnd() {
    this.#pinned = true;
    this.#showWindow(this.#count);
  }

  #returnToEnd() {
    this.#box.focus();
    this.#showEnd();
  }

  #goBack() {
    this.#box.focus();
    this.#pinned = true;
    this.#showWindow(this.#from);
  }

  /** @param {number} to */
  #showWindow(to) {
    this.#from = this.#to = Math.max(0, to - WINDOW);
    this.#list.replaceChildren();
    this.#extend(to);
    this.#keepEnd();
  }

  /** @param {number} to */
  #extend(to) {
    this.#entries.slice(this.#to, to).forEach((entry) => this.#add(entry));
    this.#to = to;
    this.#earlier.hidden = !this.#entries[this.#from - 1];
    this.#later.hidden = to === this.#count;
  }

  /** @param {Told} entry */
  #add(entry) {
    const { actor, routine } = entry;
    const mark = html("span", { class: "mark", "aria-hidden": "true" }, actor !== "chance" && !routine && this.#marker(actor));
    const line = html("li", {}, mark, html("span", {}, retold(entry, this.#names)));
    if (!routine) return this.#list.append(line);

    if (!this.#list.lastElementChild?.matches(".run")) {
      this.#list.append(html("li", { class: "run" }, html("details", {}, html("summary"), html("ol"))));
    }
    const [summary, run] = this.#list.lastElementChild?.firstElementChild?.children ?? [];
    run.append(line);
    summary.textContent = `${run.childElementCount} set-up ${run.childElementCount === 1 ? "step" : "steps"}`;
  }
}
