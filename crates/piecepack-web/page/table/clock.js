// The countdown at a table with a clock.

import { byId } from "../dom.js";

const HURRY = 10;

/**
 * @param {import("./match.js").Match} match
 */
export function drawClock({ table, waited, over }) {
  const clock = byId("clock");
  const human = table.waiting_for.some((seat) => table.seats[seat - 1].player === "human");
  clock.hidden = table.clock === null || over || !human;
  if (table.clock === null) return;
  const left = Math.max(0, Math.ceil(table.clock - waited));
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.title = "When the time runs out, a bot takes this decision";
  clock.classList.toggle("hurry", left <= HURRY);
}
