// Going through a finished game step by step, with every secret shown.

import { byId, html, refill } from "../dom.js";
import { pause } from "../timing.js";
import { duration, dwell, still } from "./pace.js";

/** @typedef {import("../schema.js").Step} Step */

/** The steps in one answer of the server's. */
const PAGE = 500;
/** Every step has a whole view, so a long game is not kept at once. */
const PAGES_KEPT = 4;

/**
 * @typedef {object} Screen
 * @property {(step: Step, follows: boolean, pace: number) => Promise<void>} show
 * @property {(number: number) => void} aim Tells of the step that is about to be shown.
 * @property {() => void} leave
 * @property {(error: unknown) => void} fail
 */

export class Replay {
  /** The steps that have been fetched, by index and without their views. @type {import("../contract.js").Told[]} */
  log = [];
  /** The number of the step on view, from 1; 0 for the position that the game starts from. */
  shown = -1;
  #wanted = 0;
  /** That position, told as a step. @type {Step | null} */
  #start = null;
  #playing = false;
  #busy = false;
  #closed = false;
  /** @type {Map<number, Step[]>} */
  #pages = new Map();
  #slider;
  #place = html("span", { class: "place" });
  #play = html("button", { type: "button", class: "primary", onclick: () => this.#toggle() }, "Play");
  #setting;
  #screen;
  #seen;

  /**
   * @param {import("./room.js").Setting} setting
   * @param {import("../contract.js").Told[]} seen The whole game as the viewer saw it.
   * @param {Screen} screen
   */
  constructor(setting, seen, screen) {
    this.#setting = setting;
    this.#screen = screen;
    this.#seen = seen;
    this.length = seen.length;
    const oninput = () => this.seek(this.#slider.valueAsNumber);
    this.#slider = html("input", { type: "range", min: 0, max: this.length, value: 0, "aria-label": "Step", oninput });
    refill(
      byId("replay"),
      html("button", { type: "button", "data-repeats": true, onclick: () => this.seek(this.#wanted - 1) }, "Previous"),
      this.#play,
      html("button", { type: "button", "data-repeats": true, onclick: () => this.seek(this.#wanted + 1) }, "Next"),
      this.#slider,
      this.#place,
      html("button", { type: "button", class: "quiet", "aria-label": "Leave the replay", onclick: () => this.#close() }, "Leave"),
    );
  }

  async open() {
    try {
      await this.#fetch(0);
    } catch (error) {
      this.#screen.fail(error);
      return this.#close();
    }
    byId("replay").hidden = false;
    this.#play.focus();
    this.seek(0);
  }

  #close() {
    this.#closed = byId("replay").hidden = true;
    this.#screen.leave();
  }

  #toggle() {
    if (this.#playing) this.seek(this.#wanted);
    else this.seek(this.#wanted === this.length ? 0 : this.#wanted + 1, true);
  }

  /**
   * @param {number} number
   * @param {boolean} [playing]
   */
  seek(number, playing = false) {
    this.#wanted = Math.min(Math.max(number, 0), this.length);
    this.#playing = playing && this.#wanted < this.length;
    this.#play.textContent = this.#playing ? "Pause" : "Play";
    this.#slider.value = String(this.#wanted);
    this.#place.textContent = `${this.#wanted} / ${this.length}`;
    this.#screen.aim(this.#wanted);
    if (!this.#busy) this.#run();
  }

  /** Draws one scene at a time, so a dragged slider skips to wherever it has got to. */
  async #run() {
    this.#busy = true;
    try {
      while (this.shown !== this.#wanted && !this.#closed) {
        const number = this.#wanted;
        const step = (number === 0 && this.#start) || (await this.#fetch(number - 1));
        if (this.#closed) break;
        const follows = number > 0 && number === this.shown + 1;
        const time = duration(step, this.#setting.board);
        const pace = follows && !still() ? time : 0;
        this.shown = number;
        await dwell(this.#screen.show(step, follows, pace), pace);
        if (this.#playing) await pause(time - pace);
        if (this.#playing && this.#wanted === number) this.seek(number + 1, true);
      }
    } catch (error) {
      this.seek(this.shown);
      this.#screen.fail(error);
    }
    this.#busy = false;
  }

  /** @param {number} index */
  async #fetch(index) {
    const start = index - (index % PAGE);
    let page = this.#pages.get(start);
    if (!page) {
      const answer = await this.#setting.line.steps(start, true);
      if (answer.start) this.#start = { actor: "chance", text: "The game starts here.", event: null, view: answer.start, aids: answer.start_aids };
      page = answer.steps.map((step, offset) => ({ ...step, by: this.#seen[start + offset].by }));
      page.forEach(({ actor, text, event, routine, by }, offset) => (this.log[start + offset] = { actor, text, event, routine, by }));
      this.#pages.set(start, page);
      if (this.#pages.size > PAGES_KEPT) this.#pages.delete([...this.#pages.keys()][0]);
    }
    return page[index - start];
  }
}
