// Offers for when someone is away: to give their seat to a bot, and to take one's own back.

import { html } from "../dom.js";
import { ABSENCE, STAND_IN } from "../seating.js";
import { asks } from "./match.js";

/**
 * @param {import("./match.js").Match} match
 * @param {import("./notices.js").Notices} notes
 * @param {(error: unknown) => void} fail
 */
export function drawAbsences(match, notes, fail) {
  const { table, names, waited, over } = match;
  if (table.seat === null) return;
  /** @type {(seat: number) => boolean} */
  const isPerson = (seat) => table.seats[seat - 1].player === "human";
  /** @type {(seat: number, player: string, ...words: import("../dom.js").Child[]) => HTMLElement} */
  const offer = (seat, player, ...words) =>
    html("button", { type: "button", onclick: () => match.changeSeat(seat, { player }).catch(fail) }, html("span", {}, words));

  if (over || isPerson(table.seat)) notes.clear("away");
  else notes.show("away", html("p", {}, "A bot is playing your seat."), offer(table.seat, "human", "Take my seat back"));

  const absent = waited >= ABSENCE && !asks(table) ? table.waiting_for.filter(isPerson) : [];
  const offers = absent.map((seat) => offer(seat, STAND_IN, "Let a bot play for ", html("bdi", {}, names[seat - 1])));
  if (offers.length === 0) notes.clear("absent");
  else notes.show("absent", html("p", {}, "Has someone left? They can take their seat back when they return."), offers);
}
