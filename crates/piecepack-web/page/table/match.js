// The newest that is known of a table, and the viewer's requests to change it.

import { Refusal } from "../api.js";
import { backoff, pause } from "../timing.js";
import { namesOf } from "../wording.js";
import { read } from "./feed.js";

/** @typedef {import("../schema.js").Table} Table */

/**
 * Whether the viewer has a decision to make.
 * @param {Table} table
 */
export function asks(table) {
  return table.legal.length > 0;
}

export class Match {
  /** @type {import("../contract.js").Told[]} */
  log = [];
  sending = false;
  #opened = 0;
  #line;
  #changed;

  /**
   * @param {import("../api.js").Line} line
   * @param {import("./feed.js").Reading} reading
   * @param {() => void} changed
   */
  constructor(line, { table, waited }, changed) {
    this.#line = line;
    this.#changed = changed;
    this.table = table;
    this.#note(table);
    this.#opened = performance.now() - 1000 * waited;
  }

  get names() {
    return namesOf(this.table.seats);
  }

  get over() {
    return this.table.winners != null;
  }

  /** The seconds for which the decision has been open. */
  get waited() {
    return (performance.now() - this.#opened) / 1000;
  }

  /** @param {Table} table */
  #note({ since, log }) {
    log.forEach((told, index) => (this.log[since + index] = told));
  }

  /**
   * Whether a later table waits on the same decision, as it does while a set of secret picks comes in.
   * @param {Table} table
   */
  #stillOpen({ step, waiting_for }) {
    const acted = this.log.slice(this.table.step, step).map(({ actor }) => actor);
    return waiting_for.every((seat) => this.table.waiting_for.includes(seat) && !acted.includes(seat));
  }

  /**
   * Takes a table from the stream, unless an answer has overtaken it.
   * @param {Table} table
   */
  receive(table) {
    this.#note(table);
    const { step, early } = this.table;
    if (table.step < step || (table.step === step && early !== null && asks(table))) return;
    if (table.step > step && !this.#stillOpen(table)) this.#opened = performance.now();
    const renamed = !this.#hasNamesOf(table);
    this.table = table;
    // A log that cannot be read again keeps the old names, and is no worse than that.
    if (renamed) this.#retell().catch(() => {});
    this.#changed();
  }

  /** @param {Table} table */
  #hasNamesOf({ seats }) {
    return seats.every(({ name }, index) => name === this.table.seats[index].name);
  }

  /** The server writes the names into its sentences, so a new name needs the whole log again. */
  async #retell() {
    const { table } = await read(this.#line, 0);
    if (!this.#hasNamesOf(table)) return;
    this.log = [...this.log];
    this.#note(table);
    this.#changed();
  }

  /**
   * Takes an answer. Within one step the stream may be newer, so it counts only if it ends the viewer's decision.
   * @param {Table} table
   */
  #answered(table) {
    if (table.step > this.table.step || (asks(this.table) && !asks(table))) this.receive(table);
  }

  async refresh() {
    const before = this.table;
    const { table, waited } = await read(this.#line, before.step);
    // Only a table that was restored from a copy goes back, and then nothing here holds.
    if (table.step < before.step) return location.reload();
    if (this.table === before || table.step > this.table.step) this.receive(table);
    if (table.step === this.table.step) this.#opened = performance.now() - 1000 * waited;
  }

  /**
   * Sends the viewer's decision until the server answers. It names its step, so it cannot play twice.
   * @param {"/actions" | "/rest"} route
   * @param {{action?: string}} fields
   * @throws {Refusal}
   */
  async decide(route, fields) {
    const { step } = this.table;
    this.sending = true;
    this.#changed();
    try {
      for (let failures = 0; ; failures++) {
        try {
          return this.#answered(await this.#line.json(`${route}?since=${step}`, { body: { step, ...fields } }));
        } catch (error) {
          if (!(error instanceof Refusal)) await pause(backoff(failures));
          else if (error.status === 429) await pause(error.wait);
          // The feed reports a server that cannot be read.
          else if (error.status === 409) return await this.refresh().catch(() => {});
          else throw error;
        }
      }
    } finally {
      this.sending = false;
      this.#changed();
    }
  }

  /**
   * @param {number} seat
   * @param {{name?: string, player?: string}} body
   */
  async changeSeat(seat, body) {
    const before = this.table;
    const table = await this.#line.json(`/seats/${seat}?since=${before.step}`, { method: "PATCH", body });
    if (this.table === before) this.receive(table);
    else this.#answered(table);
  }
}
