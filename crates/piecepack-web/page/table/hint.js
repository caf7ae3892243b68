// Advice for the viewer's decision.

import { explain } from "../api.js";
import { html } from "../dom.js";
import { named, percent } from "../wording.js";

const MOST_SHOWN = 3;

export class Adviser {
  /** The action to point out on the board. @type {string | null} */
  advised = null;
  /** Stands for the request that is out or on view; an answer to any other is late. @type {symbol | null} */
  #asked = null;
  #line;
  #notes;
  #changed;

  /**
   * @param {import("../api.js").Line} line
   * @param {import("./notices.js").Notices} notes
   * @param {() => void} changed
   */
  constructor(line, notes, changed) {
    this.#line = line;
    this.#notes = notes;
    this.#changed = changed;
  }

  /** @param {string[]} names */
  async ask(names) {
    if (this.#asked) return;
    const asked = (this.#asked = Symbol());
    const closed = () => {
      this.withdraw();
      this.#changed();
    };
    /** @param {HTMLElement[]} content */
    const show = (...content) => this.#notes.show("hint", [html("h2", {}, "Hint"), ...content], { label: "Hide the hint", closed });
    show(html("p", {}, "Thinking…"));
    try {
      /** @type {import("../schema.js").Hint} */
      const { action, actions } = await this.#line.json("/hint");
      if (asked !== this.#asked) return;
      const rows = actions.slice(0, MOST_SHOWN).map(({ win, words, why }) =>
        html(
          "li",
          {},
          html("span", { class: "chance" }, percent(win)),
          html("span", {}, html("strong", {}, named(words, names)), " ", html("small", {}, named(why, names))),
        ),
      );
      const lead = html("p", {}, "What to do, and your chance of winning:");
      show(lead, html("ol", {}, rows));
      this.advised = action;
      this.#changed();
    } catch (error) {
      if (asked !== this.#asked) return;
      this.#asked = null;
      show(html("p", {}, explain(error)));
    }
  }

  withdraw() {
    this.advised = this.#asked = null;
    this.#notes.clear("hint");
  }
}
