// Several people at one device: the screen goes to whoever is to act, behind a cover if it holds a secret.

import { Line, explain } from "../api.js";
import { byId, html, refill } from "../dom.js";
import { announce } from "../offline/file.js";
import { asks } from "./match.js";

/**
 * Finds the seat of each token.
 * @param {Line} line
 * @param {string[]} tokens
 */
export async function share(line, tokens) {
  const seatOf = async (/** @type {string} */ token) => (await new Line(line.id, token).json(`?since=${2 ** 31}`)).seat;
  const seats = tokens.length > 1 ? await Promise.all(tokens.map(seatOf)) : [];
  line.shared = new Map(seats.map((seat, index) => [seat, tokens[index]]));
  line.token = tokens[0];
}

export class Sharing {
  #cover = byId("cover");
  #button = byId("pass-on");
  /** Whether the seat on view has said that nobody else is looking. */
  #isAlone = false;
  #isPassing = false;
  /** The seat that had the screen last, and the step at which it could have taken its choice back. */
  #last = { seat: 0, step: -1 };
  #setting;
  #match;

  /**
   * @param {import("./room.js").Setting} setting
   * @param {import("./match.js").Match} match
   */
  constructor(setting, match) {
    this.#setting = setting;
    this.#match = match;
    this.#button.onclick = () => this.#passTo(this.next);
  }

  /** Another seat at this device that the table waits for, once the one on view has nothing to do. */
  get next() {
    const { table, sending } = this.#match;
    if (sending || asks(table)) return undefined;
    return table.waiting_for.find((seat) => seat !== table.seat && this.#setting.line.shared.has(seat) && table.seats[seat - 1].player === "human");
  }

  /** Whether the last seat's choice can be taken back from here. */
  get canUndo() {
    return this.#last.step === this.#match.table.step && !this.#isPassing;
  }

  /** Gives the screen back to the last seat, for its undo. */
  async turnBack() {
    if (this.canUndo && !this.#match.table.can_undo) await this.#passTo(this.#last.seat);
  }

  /** Call it before any change of the table is drawn. */
  guard() {
    const { table, over } = this.#match;
    if (!table.private) this.#isAlone = false;
    else if (!this.#isAlone && !over) this.#passTo(this.next ?? table.seat);
  }

  /**
   * A seat with secrets passes the screen on when it has read them. Any other does at once.
   * @param {boolean} isAtRest Whether the board has caught up with the table.
   */
  offer(isAtRest) {
    const { table, names } = this.#match;
    const next = isAtRest ? this.next : undefined;
    this.#button.hidden = !next || !table.private;
    if (next && table.private) refill(this.#button, "Pass to ", html("bdi", {}, names[next - 1]));
    else this.#passTo(next);
  }

  /** @param {number | null} [seat] */
  async #passTo(seat) {
    if (!seat || this.#isPassing) return;
    const { line, board } = this.#setting;
    const { table: before, names } = this.#match;
    const token = line.shared.get(seat) ?? null;
    const read = () => new Line(line.id, token).json(line.query(0));
    this.#isPassing = true;
    if (before.private) this.#hideTable();
    try {
      let table = await read();
      if (table.private) {
        const name = () => html("bdi", {}, names[seat - 1]);
        await new Promise((onclick) => {
          const ready = html("button", { type: "button", class: "primary", onclick }, "I am ", name());
          this.#hideTable(board.marker(seat), html("h2", {}, "Pass to ", name()), html("p", {}, "The next screen is secret. Everyone else, look away."), ready);
          // A key that the last player presses once too often must not lift the cover.
          this.#cover.focus();
        });
        table = await read();
      }
      [line.token, this.#isAlone] = [token, table.private];
      this.#last = { seat: before.seat ?? 0, step: before.can_undo && !before.private && seat !== before.seat ? before.step : -1 };
      this.#isPassing = false;
      this.#cover.hidden = true;
      this.#match.replace(table);
      announce();
    } catch (error) {
      const again = html("button", { type: "button", class: "primary", onclick: () => location.reload() }, "Try again");
      this.#hideTable(html("h2", {}, "The table cannot be passed on"), html("p", {}, explain(error)), again);
    }
  }

  /** @param {Element[]} content */
  #hideTable(...content) {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    refill(this.#cover, content);
    this.#cover.hidden = false;
  }
}
