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

/**
 * How many people the table is held up for. The server starts the time anew as they come.
 * @param {Table} table
 */
function holdUps({ seats, paused_for }) {
  return seats.filter(({ awaited }) => awaited).length + Math.sign(paused_for.length);
}

export class Match {
  /** @type {import("../contract.js").Told[]} */
  log = [];
  /** When the decision that is on its way was first sent. @type {number | null} */
  sentAt = null;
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

  /** The seat that is called "you": none where several share the screen. */
  get you() {
    return this.isHere(this.table.seat ?? 0) ? null : this.table.seat;
  }

  /**
   * Whether the seat is one of several that share this device.
   * @param {number} seat
   */
  isHere(seat) {
    return this.#line.shared.has(seat);
  }

  get over() {
    return this.table.winners != null;
  }

  get sending() {
    return this.sentAt !== null;
  }

  get hasOnlyBots() {
    return this.table.seats.every(({ human }) => !human);
  }

  /** The seconds for which the decision has been open. */
  get waited() {
    return (performance.now() - this.#opened) / 1000;
  }

  /** @param {Table} table */
  #note({ since, log, seats }) {
    log.forEach((told, offset) => {
      const spell = told.actor === "chance" ? null : seats[told.actor - 1].stand_ins.findLast(({ step }) => step <= since + offset);
      this.log[since + offset] = { ...told, by: spell?.by };
    });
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
    const { step, seat, early, undos, deadline } = this.table;
    if (table.seat !== seat) return;
    // The feed reports a server that cannot be read.
    if (table.undos !== undos) return void this.refresh().catch(() => {});
    this.#note(table);
    if (table.step < step || (table.step === step && early !== null && asks(table))) return;
    const isNew = table.clock === null ? table.step > step && !this.#stillOpen(table) : table.deadline !== deadline;
    if (isNew || holdUps(table) < holdUps(this.table)) this.#opened = performance.now();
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
    if (!this.#hasNamesOf(table) || table.undos !== this.table.undos || table.seat !== this.table.seat) return;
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
    if (table.undos !== this.table.undos) return this.#startOver();
    if (before.undos !== this.table.undos) return;
    // But for an undo, only a table that was restored from a copy goes back, and then nothing here holds.
    if (table.step < before.step) return location.reload();
    if (this.table === before || table.step > this.table.step) this.receive(table);
    if (table.step === this.table.step) this.#opened = performance.now() - 1000 * waited;
  }

  /** After an undo, the log may have changed anywhere. */
  async #startOver() {
    const { table, waited } = await read(this.#line, 0);
    if (table.undos !== this.table.undos && table.seat === this.table.seat) this.replace(table, waited);
  }

  /**
   * @param {Table} table With its whole log.
   * @param {number} [waited]
   */
  replace(table, waited = this.waited) {
    [this.table, this.log, this.#opened] = [table, [], performance.now() - 1000 * waited];
    this.#note(table);
    this.#changed();
  }

  /**
   * Sends the viewer's decision until the server answers. It names its step, so it cannot play twice.
   * @param {"/actions" | "/rest" | "/undo"} route
   * @param {{action?: string}} fields
   * @throws {Refusal}
   */
  async decide(route, fields) {
    const { step, undos } = this.table;
    this.sentAt = performance.now();
    this.#changed();
    try {
      for (let failures = 0; ; failures++) {
        try {
          const table = await this.#line.json(route + this.#line.query(step), { body: { step, undos, ...fields } });
          return table.undos === undos ? this.#answered(table) : await this.#startOver();
        } catch (error) {
          if (!(error instanceof Refusal)) await pause(backoff(failures));
          else if (error.status === 429) await pause(error.wait);
          // The feed reports a server that cannot be read.
          else if (error.status === 409) {
            await this.refresh().catch(() => {});
            // Unless another's undo got in its way, the decision was made, or has passed.
            if (route === "/undo" || this.table.undos === undos) return;
            throw error;
          } else throw error;
        }
      }
    } finally {
      this.sentAt = null;
      this.#changed();
    }
  }

  /**
   * @param {number} seat
   * @param {{name?: string, player?: string}} body
   */
  changeSeat(seat, body) {
    return this.#change(`/seats/${seat}`, { method: "PATCH", body });
  }

  startClock() {
    return this.#change("/clock", { method: "POST" });
  }

  /**
   * @param {string} route
   * @param {import("../api.js").Call} call
   */
  async #change(route, call) {
    const before = this.table;
    const table = await this.#line.json(route + this.#line.query(before.step), call);
    if (this.table === before) this.receive(table);
    else this.#answered(table);
  }
}
