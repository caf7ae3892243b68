// Who is to sit at a new table.

import { byId, html, refill } from "../dom.js";
import { recall } from "../memory.js";
import { NAME_LENGTH } from "../seating.js";
import { capital } from "../wording.js";

export class SeatPlan {
  /** @type {{player: string, name: string}[]} */
  seats = [{ player: "human", name: recall("name") ?? "" }];
  /** Seats that the game on view has no room for, kept for a game that has. @type {SeatPlan["seats"]} */
  #spare = [];
  #list = byId("seats");
  #add = byId("add-seat");
  #box;
  #levels;
  #changed;

  /**
   * @param {import("./shelf.js").Box} box
   * @param {string[]} levels From the weakest.
   * @param {() => void} changed
   */
  constructor(box, levels, changed) {
    this.#box = box;
    this.#levels = levels;
    this.#changed = changed;
    this.#add.onclick = () => {
      this.#spare = [];
      this.#resize(this.seats.length + 1);
      this.#focus(this.seats.length - 1);
    };
  }

  /** The index of the opener's seat, which is the first person's; -1 if only bots play. */
  get own() {
    return this.seats.findIndex(({ player }) => player === "human");
  }

  /**
   * Keeps as many of the seats as the game allows.
   * @param {import("./shelf.js").Box} box
   * @param {number} [count] How many seats to have, if not as many as now.
   */
  fit(box, count = this.seats.length + this.#spare.length) {
    this.#box = box;
    const [fewest, most] = box.players;
    this.seats.push(...this.#spare);
    this.#spare = this.seats.slice(most, count);
    this.#resize(Math.min(Math.max(count, fewest), most));
  }

  /**
   * Seats the people and bots of a record. If it has none, the opener gets the seat that is to act.
   * @param {import("../schema.js").Pasted} pasted
   */
  follow({ names, players, to_act }) {
    const own = typeof to_act === "number" ? to_act - 1 : 0;
    const name = this.seats[this.own]?.name ?? "";
    const hasPeople = players?.includes("human");
    this.seats = names.map((given, index) => {
      const isOwn = !hasPeople && index === own;
      return { player: isOwn ? "human" : (players?.[index] ?? this.#levels[0]), name: given || (isOwn ? name : "") };
    });
    this.#spare = [];
    this.#resize(names.length);
  }

  /** @param {number} count */
  #resize(count) {
    this.seats = Array.from({ length: count }, (_, index) => this.seats[index] ?? { player: this.#levels[0], name: "" });
    refill(this.#list, this.seats.map((_, index) => this.#row(index)));
    this.#add.hidden = count === this.#box.players[1];
    this.#relabel();
  }

  /** @param {number} index */
  #focus(index) {
    this.#list.children[index].querySelector("select")?.focus();
  }

  #relabel() {
    this.seats.forEach(({ player, name }, index) => {
      const field = this.#list.children[index].querySelector("input");
      const whose = index === this.own ? "Your" : player === "human" ? "Friend's" : "Bot's";
      const isTaken = name !== "" && this.seats.slice(0, index).some((other) => other.name.toLowerCase() === name.toLowerCase());
      field?.setAttribute("placeholder", `${whose} name`);
      field?.setCustomValidity(isTaken ? "Another seat has this name." : "");
    });
    this.#changed();
  }

  /** @param {number} index */
  #row(index) {
    const seat = this.seats[index];
    const number = index + 1;
    const onchange = () => {
      seat.player = player.value;
      this.#relabel();
    };
    const players = ["human", ...this.#levels].map((value) =>
      html("option", { value, selected: value === seat.player }, value === "human" ? "Person" : `${capital(value)} bot`),
    );
    const player = html("select", { "aria-label": `Player in seat ${number}`, onchange }, players);
    const oninput = () => {
      seat.name = name.value.trim();
      this.#relabel();
    };
    const name = html("input", { value: seat.name, maxlength: NAME_LENGTH, autocomplete: "off", "aria-label": `Name for seat ${number}`, oninput });
    const remove = () => {
      this.seats.splice(index, 1);
      this.#spare = [];
      this.#resize(this.seats.length);
      this.#focus(Math.min(index, this.seats.length - 1));
    };
    const spare = this.seats.length > this.#box.players[0];
    return html(
      "li",
      {},
      html("span", { class: "mark", "aria-hidden": "true" }, this.#box.board.marker(number)),
      player,
      name,
      spare && html("button", { type: "button", class: "quiet remove", "aria-label": `Remove seat ${number}`, onclick: remove }, "×"),
    );
  }
}
