// Offers for when someone is away: to start without them, to give their seat to a bot, and to take one's own back.

import { html } from "../dom.js";
import { ABSENCE, STAND_IN } from "../seating.js";
import { called } from "../wording.js";
import { asks } from "./match.js";

/**
 * @param {import("./match.js").Match} match
 * @param {import("./notices.js").Notices} notes
 * @param {(error: unknown) => void} fail
 */
export function drawAbsences(match, notes, fail) {
  const { table, names, waited, over } = match;
  const { seat: own, seats, clock, waiting_for, paused_for } = table;
  if (own === null) return;
  /** @type {(kind: string, isDue: boolean, text: string, ...offers: HTMLElement[]) => void} */
  const note = (kind, isDue, text, ...offers) => (isDue && !over ? notes.show(kind, [html("p", {}, text), ...offers]) : notes.clear(kind));
  /** @type {(request: () => Promise<void>, ...words: import("../dom.js").Child[]) => HTMLElement} */
  const offer = (request, ...words) => html("button", { type: "button", onclick: () => request().catch(fail) }, html("span", {}, words));
  /** @type {(is: (holder: import("../schema.js").Seat, seat: number) => boolean) => number[]} */
  const rivals = (is) => seats.flatMap((holder, index) => (index + 1 !== own && !match.isHere(index + 1) && holder.player === "human" && is(holder, index + 1) ? index + 1 : []));

  const isPaused = paused_for.length > 0;
  const isAway = seats[own - 1].player !== "human";
  const comeBack = offer(() => match.changeSeat(own, { player: "human" }), "Take my seat back");
  const pause = paused_for.includes(own)
    ? `The game is paused, so that bots do not finish it without you.${isAway ? "" : " Your next move restarts the clock."}`
    : `Bots will not finish the game without ${called(paused_for, names, own)}. It is paused until someone plays again.`;
  note("away", isAway || isPaused, isPaused ? pause : "A bot is playing your seat.", ...(asks(table) ? [] : [comeBack]));

  // With no clock, someone who has yet to come matters only once it is their turn.
  const stalls = (/** @type {number} */ seat) => !asks(table) && waiting_for.includes(seat);
  const awaited = rivals(({ awaited }, seat) => awaited && (clock !== null || (stalls(seat) && waited >= ABSENCE)));
  const start = offer(() => match.startClock(), clock === null ? `Give them ${ABSENCE} seconds` : "Start the clock now");
  note("awaited", awaited.length > 0, `The ${clock === null ? "table" : "clock"} is waiting for ${called(awaited, names, own)} to come.`, start);

  const absent = rivals(({ awaited, timed_out }, seat) => !isPaused && !awaited && (clock === null ? waited >= ABSENCE && stalls(seat) : timed_out));
  const offers = absent.map((seat) => offer(() => match.changeSeat(seat, { player: STAND_IN }), "Let a bot play for ", html("bdi", {}, names[seat - 1])));
  note("absent", absent.length > 0, `${called(absent, names, own)} ${clock === null ? "kept the table waiting" : "ran out of time"}. A bot can stand in until they are back.`, ...offers);
}
