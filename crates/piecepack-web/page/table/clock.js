// The countdown at a table with a clock.

import { byId } from "../dom.js";

const HURRY = 10;

/** `0:45`, `3 h 20 min` or `2 days 4 h`. @param {number} seconds */
function spell(seconds) {
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  if (days >= 2) return `${days} days ${hours % 24} h`;
  return hours > 0 ? `${hours} h ${minutes % 60} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {import("./match.js").Match} match
 * @param {boolean} isOffline The server may then be down, and its clocks stopped.
 */
export function drawClock({ table, waited }, isOffline) {
  const clock = byId("clock");
  clock.hidden = table.deadline === null || isOffline;
  if (table.clock === null) return;
  const left = Math.max(0, Math.ceil(table.clock - waited));
  clock.textContent = spell(left);
  clock.title = "When the time runs out, a bot takes this decision";
  clock.classList.toggle("hurry", left <= HURRY);
}
