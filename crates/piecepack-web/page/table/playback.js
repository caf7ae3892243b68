// Showing the steps that arrive one by one, until the board has caught up with the table.

import { asks } from "./match.js";
import { duration, dwell, paceOf, still } from "./pace.js";

/** @typedef {import("../schema.js").Step} Step */

/**
 * @typedef {object} Screen
 * @property {(step: Step, follows: boolean, pace: number) => Promise<void>} show `follows` if the step before was on view.
 * @property {() => void} rest Draws the table as it stands.
 */

/** Steps further back than this are passed over: with animation, and without. */
const LONGEST_SHOW = 300;
const LONGEST_STILL_SHOW = 12;

export class Playback {
  /** Whether the board is behind the table. */
  showing = false;
  /** The step at which to stop, while some are being watched again. @type {number | null} */
  rerunEnd = null;
  #skip = new AbortController();
  /** Whether the board shows the position before step `shown`. */
  #continuous = true;
  #asked;
  #setting;
  #match;
  #screen;

  /**
   * @param {import("./room.js").Setting} setting
   * @param {import("./match.js").Match} match
   * @param {Screen} screen
   */
  constructor(setting, match, screen) {
    this.#setting = setting;
    this.#match = match;
    this.#screen = screen;
    /** How many steps the board has been through. */
    this.shown = match.table.step;
    this.#asked = asks(match.table);
  }

  skip() {
    if (this.showing) this.#skip.abort();
  }

  /**
   * Shows some earlier steps, and then the table as it stands.
   * @param {number} from
   * @param {number | null} to
   */
  rerun(from, to) {
    if (this.showing) return;
    [this.shown, this.rerunEnd, this.#asked, this.#continuous] = [from, to, false, false];
    this.catchUp();
  }

  get #end() {
    return Math.min(this.rerunEnd ?? Infinity, this.#match.table.step);
  }

  async catchUp() {
    if (this.showing) return;
    if (this.shown < this.#end && !this.#undisturbed()) {
      this.showing = true;
      try {
        while (this.shown < this.#end && !this.#skip.signal.aborted) await this.#showBatch();
      } catch (error) {
        reportError(error);
      }
    }
    [this.showing, this.rerunEnd, this.#continuous, this.#skip] = [false, null, true, new AbortController()];
    this.shown = this.#match.table.step;
    this.#asked = asks(this.#match.table) && !this.#match.sending;
    this.#screen.rest();
  }

  /** Others' secret picks must not take the viewer's own choices away, even for a moment. */
  #undisturbed() {
    const { table, log } = this.#match;
    const others = log.slice(this.shown, table.step).every(({ actor }) => actor !== "chance" && actor !== table.seat);
    return this.#asked && asks(table) && others;
  }

  async #showBatch() {
    const { line, board } = this.#setting;
    const { table, log, hasOnlyBots } = this.#match;
    const { signal } = this.#skip;
    const isLeisurely = hasOnlyBots || this.rerunEnd !== null;
    const first = isLeisurely ? this.shown : Math.max(this.shown, table.step - (still() ? LONGEST_STILL_SHOW : LONGEST_SHOW));
    const fetchSteps = () => line.steps(first).then(({ steps }) => steps, () => []);
    const steps = first === table.step - 1 ? [{ ...log[first], view: table.view, aids: table.aids }] : await fetchSteps();
    // The table object has the position, so steps that cannot be fetched cost only their animation.
    if (steps.length === 0) this.skip();
    for (const [offset, step] of steps.entries()) {
      const index = first + offset;
      if (signal.aborted || index >= this.#end || this.#match.table.undos !== table.undos) return;
      const follows = index === this.shown && this.#continuous;
      const time = isLeisurely ? duration(step, board) : paceOf(this.#match.log.slice(index, index + LONGEST_SHOW), this.#match, board);
      [this.shown, this.#continuous] = [index + 1, true];
      await dwell(this.#screen.show({ ...step, by: this.#match.log[index].by }, follows, still() ? 0 : time), time, signal);
    }
  }
}
