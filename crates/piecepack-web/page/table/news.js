// What has happened since the viewer's last choice. It stays until their next.

import { byId, html, refill } from "../dom.js";
import { called, named } from "../wording.js";

/** @typedef {import("../contract.js").Line} Line */
/** @typedef {import("../contract.js").Told} Told */

/** No more steps than this are summed up, and a spectator is given only the last few lines. */
const MOST_STEPS = 400;
const LINES_FOR_SPECTATORS = 5;

/**
 * For a board that has no digest of its own: a line for each run of one seat's steps.
 * @param {Told[]} steps
 */
function byActor(steps) {
  /** @type {Line[]} */
  const lines = [];
  for (const { actor, text } of steps.filter(({ routine }) => !routine)) {
    const last = lines.at(-1);
    if (last && (actor === "chance" || actor === last.seat)) last.text += ` ${text}`;
    else lines.push({ seat: actor === "chance" ? null : actor, text });
  }
  return lines;
}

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
    const first = Math.max(table.last_choice ?? 0, count - MOST_STEPS);
    const key = JSON.stringify([first, count, table.undos, names, log[count - 1]]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    const steps = log.slice(first, count);
    const lines = this.#board.digest?.(steps, table.seat) ?? byActor(steps);
    const shown = table.seat === null ? lines.slice(-LINES_FOR_SPECTATORS) : [...this.#standIns(steps), ...lines];
    refill(byId("news"), shown.map((line) => this.#row(line, first)));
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
      return seats.size > 0 ? { seat: null, text: `${farewell}${who} played for ${called([...seats], names, table.seat)}.` } : [];
    });
  }

  /**
   * @param {Line} line
   * @param {number} first The index of the first step that was summed up.
   */
  #row({ seat, text, again }, first) {
    const watch = again && html("button", { type: "button", class: "quiet", onclick: () => this.#watch(first + again[0], first + again[1]) }, "Watch again");
    const mark = seat !== null && html("span", { class: "mark", "aria-hidden": "true" }, this.#board.marker(seat));
    return html("li", {}, mark, named(text, this.#match.names), " ", watch, " ");
  }
}
