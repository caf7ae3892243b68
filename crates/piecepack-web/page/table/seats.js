// Who sits where, and changes to the viewer's own seat.

import { explain } from "../api.js";
import { openDialog } from "../dialog.js";
import { byId, html, refill } from "../dom.js";
import { HOME, ownLink } from "../links.js";
import { forgetSeat } from "../memory.js";
import { NAME_LENGTH, STAND_IN } from "../seating.js";
import { capital } from "../wording.js";

export class Seats {
  #drawn = "";
  #match;
  #setting;

  /**
   * @param {import("./match.js").Match} match
   * @param {import("./room.js").Setting} setting
   */
  constructor(match, setting) {
    this.#match = match;
    this.#setting = setting;
  }

  /**
   * @param {number[]} active The seats that are deciding, or whose step is on view.
   * @param {boolean} ended Whether the end of the game is on view.
   */
  draw(active, ended) {
    const { table } = this.#match;
    const key = JSON.stringify([table.seat, table.seats.map(({ name, player, human }) => [name, player, human])]);
    if (key !== this.#drawn) refill(byId("seats"), table.seats.map((_, index) => this.#row(index + 1)));
    this.#drawn = key;

    byId("seats").querySelectorAll("li").forEach((row, index) => {
      const won = ended && table.winners?.includes(index + 1);
      const standing = won ? "winner" : active.includes(index + 1) ? "to play" : "";
      row.dataset.standing = standing;
      const label = row.querySelector(".standing");
      if (label && label.textContent !== standing) label.textContent = standing;
    });
  }

  /** @param {number} seat */
  #row(seat) {
    const { table, names } = this.#match;
    const { player, level, human } = table.seats[seat - 1];
    const own = seat === table.seat;
    const bot = player !== "human" && `${level ?? player} bot${human ? " stands in" : ""}`;
    return html(
      "li",
      {},
      html("span", { class: "mark", "aria-hidden": "true" }, this.#setting.board.marker(seat)),
      html("span", { class: "who" }, html("bdi", {}, names[seat - 1]), " ", html("small", {}, [seat === this.#match.you && "you", bot].filter(Boolean).join(", "))),
      html("span", { class: "standing" }),
      own && html("button", { type: "button", class: "quiet", "aria-label": "Edit your seat", onclick: () => this.#edit(seat) }, "Edit"),
    );
  }

  /** @param {number} seat */
  #edit(seat) {
    const { seats } = this.#match.table;
    const { name, player } = seats[seat - 1];
    const { id, tokens } = this.#setting.line;
    const complaint = html("p", { class: "complaint", role: "alert" });
    /** @param {unknown} error */
    const complain = (error) => (complaint.textContent = explain(error));
    /** @param {{name?: string, player?: string}} changes */
    const change = (changes) => this.#match.changeSeat(seat, changes).then(() => dialog.close(), complain);
    /** @param {() => {name?: string, player?: string}} changes */
    const form = (changes) => ({
      class: "form-row",
      oninput: () => refill(complaint),
      onsubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        change(changes());
      },
    });

    const field = html("input", { value: name?.replace(new RegExp(`( \\(${seat}\\))+$`), ""), maxlength: NAME_LENGTH, autocomplete: "nickname", autofocus: true });
    const levels = this.#setting.levels.map((level) => html("option", { value: level, selected: level === STAND_IN }, capital(level)));
    const level = html("select", {}, levels);
    const isAlone = seats.every((other, index) => index + 1 === seat || other.player !== "human");
    const proviso = seats.some(({ human }, index) => human && index + 1 !== seat) ? " But it pauses for anyone who did not choose their bot." : "";
    const promise = isAlone
      ? `Only bots would be left, and they would finish the game at once.${proviso} To go on later, just close this page.`
      : "A bot can play on for you. You can take the seat back at any time.";
    const handOver = [
      html("h3", {}, "Have to go?"),
      html("p", {}, promise),
      html("form", form(() => ({ player: level.value })), html("label", {}, "Level", level), html("button", {}, "Hand my seat to a bot")),
    ];
    const comeBack = html("p", {}, html("button", { type: "button", onclick: () => change({ player: "human" }) }, "Play my seat again"));
    const dialog = openDialog(
      "Your seat",
      html("form", form(() => ({ name: field.value.trim() })), html("label", {}, "Your name", field), html("button", { class: "primary" }, "Rename")),
      !this.#match.over && (player === "human" ? handOver : comeBack),
      html(
        "div",
        { class: "served" },
        html("h3", {}, "Your link"),
        ownLink(id, ...tokens),
        html("h3", {}, "Not coming back?"),
        html("p", {}, "Your link stops working, and a bot has your seat for good. When the last person leaves, the table is deleted."),
        html("button", { type: "button", onclick: () => this.#leave(seat).catch(complain) }, "Leave the table"),
      ),
      complaint,
    );
  }

  /** @param {number} seat */
  async #leave(seat) {
    if (!confirm("Leave this table for good?")) return;
    const { line } = this.#setting;
    await line.json("", { method: "DELETE" });
    forgetSeat(line.id, seat);
    location.assign(HOME);
  }
}
