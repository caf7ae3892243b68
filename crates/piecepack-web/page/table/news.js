// What has happened since the viewer's last choice. It stays until their next.

import { byId, html, refill } from "../dom.js";
import { called, named } from "../wording.js";

/** @typedef {import("../schema.js").Line} Line */
/** @typedef {import("../contract.js").Told} Told */

const LINES_FOR_SPECTATORS = 5;

export class News {
  #drawn = "";
  #match;
  #board;
  #watch;

  /**
   * @param {import("./match.js").Match} match
   * @param {import("../contract.js").Board} board
   * @param {(from: number, to: number) => void} watch Shows those steps again.
   */
  constructor(match, board, watch) {
    this.#match = match;
    this.#board = board;
    this.#watch = watch;
  }

  /** @param {number} count How many steps the board has been through. */
  draw(count) {
    const { table, log, names } = this.#match;
    const lines = table.news.filter(({ step }) => step < count);
    const steps = log.slice(table.last_choice ?? 0, count);
    const shown = table.seat === null ? lines.slice(-LINES_FOR_SPECTATORS) : [...this.#standIns(steps), ...lines];
    const key = JSON.stringify([shown, names]);
    if (key !== this.#drawn) refill(byId("news"), shown.map((line) => this.#row(line)));
    this.#drawn = key;
  }

  /**
   * @param {Told[]} steps
   * @returns {Line[]}
   */
  #standIns(steps) {
    const { table, names } = this.#match;
    return /** @type {const} */ ([["clock", "The clock"], ["bot", "A bot"]]).flatMap(([kind, who]) => {
      const seats = new Set(steps.flatMap(({ actor, by }) => (by === kind && actor !== "chance" ? actor : [])));
      const gone = [...seats].filter((seat) => kind === "bot" && !table.seats[seat - 1].human);
      const farewell = gone.length > 0 ? `${called(gone, names, null)} left the table for good. ` : "";
      return seats.size > 0 ? { step: 0, from: null, seat: null, text: `${farewell}${who} played for ${called([...seats], names, table.seat)}.` } : [];
    });
  }

  /** @param {Line} line */
  #row({ seat, text, from, step }) {
    const watch = from !== null && html("button", { type: "button", class: "quiet", onclick: () => this.#watch(from, step + 1) }, "Watch again");
    const mark = seat !== null && html("span", { class: "mark", "aria-hidden": "true" }, this.#board.marker(seat));
    return html("li", {}, mark, named(text, this.#match.names), " ", watch, " ");
  }
}
