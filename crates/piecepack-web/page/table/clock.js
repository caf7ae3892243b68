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
  const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  const parts = hours > 0 ? [hours, minutes, seconds] : [minutes, seconds];
  clock.textContent = parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, "0")).join(":");
  clock.title = "When the time runs out, a bot takes this decision";
  clock.classList.toggle("hurry", left <= HURRY);
}
