// Showing the steps that arrive one by one, until the board has caught up with the table.

import { asks } from "./match.js";
import { dwell, paceOf, still } from "./pace.js";

/** @typedef {import("../schema.js").Step} Step */

/** Steps further back than this are passed over: with animation, and without. */
const LONGEST_SHOW = 300;
const LONGEST_STILL_SHOW = 12;

export class Playback {
  /** Whether the board is behind the table. */
  showing = false;
  #skipping = false;
  #asked;
  #line;
  #match;
  #show;
  #rest;

  /**
   * @param {import("../api.js").Line} line
   * @param {import("./match.js").Match} match
   * @param {(step: Step, follows: boolean, pace: number) => Promise<void>} show `follows` if the step before was on view.
   * @param {() => void} rest Draws the table as it stands.
   */
  constructor(line, match, show, rest) {
    this.#line = line;
    this.#match = match;
    this.#show = show;
    this.#rest = rest;
    /** How many steps the board has been through. */
    this.shown = match.table.step;
    this.#asked = asks(match.table);
  }

  skip() {
    this.#skipping = this.showing;
  }

  async catchUp() {
    if (this.showing) return;
    if (this.shown < this.#match.table.step && !this.#undisturbed()) {
      this.showing = true;
      try {
        while (this.shown < this.#match.table.step && !this.#skipping) await this.#showBatch();
      } catch (error) {
        reportError(error);
      }
      this.showing = this.#skipping = false;
    }
    this.shown = this.#match.table.step;
    this.#asked = asks(this.#match.table) && !this.#match.sending;
    this.#rest();
  }

  /** Others' secret picks must not take the viewer's own choices away, even for a moment. */
  #undisturbed() {
    const { table, log } = this.#match;
    const others = log.slice(this.shown, table.step).every(({ actor }) => actor !== "chance" && actor !== table.seat);
    return this.#asked && asks(table) && others;
  }

  async #showBatch() {
    const { table, log } = this.#match;
    const first = Math.max(this.shown, table.step - (still() ? LONGEST_STILL_SHOW : LONGEST_SHOW));
    const fetchSteps = () => this.#line.steps(first).then(({ steps }) => steps, () => []);
    const steps = first === table.step - 1 ? [{ ...log[first], view: table.view, aids: table.aids }] : await fetchSteps();
    // The table object has the position, so steps that cannot be fetched cost only their animation.
    if (steps.length === 0) this.skip();
    for (const [offset, step] of steps.entries()) {
      const index = first + offset;
      if (this.#skipping || index >= this.#match.table.step) return;
      const follows = index === this.shown;
      const pace = paceOf(this.#match.log.slice(index, index + LONGEST_SHOW), table);
      this.shown = index + 1;
      await dwell(this.#show(step, follows, pace), pace);
    }
  }
}
