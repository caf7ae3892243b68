// How long each step stays on view.

import { pause } from "../timing.js";
import { asks } from "./match.js";

/** @typedef {import("../contract.js").Told} Told */

const ROUTINE = 70;
const OWN = 300;
const OTHER = 800;
/** What a result adds to its step, so that it can be read. */
const RESULT = 2000;
/** Steps speed up when those in line would take longer than this. Results do not. */
const LONGEST_QUEUE = 12_000;
/** Everything speeds up to take no more than this much of the clock, which runs meanwhile. */
const CLOCK_SHARE = 0.1;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether steps are shown with no animation. */
export function still() {
  return reducedMotion.matches || document.hidden;
}

/** @type {(told: Told, viewer: number | null) => number} */
const ordinary = (told, viewer) => (told.routine ? ROUTINE : told.actor === viewer ? OWN : OTHER);

/** @type {(told: Told, board: import("../contract.js").Board) => number} */
const reading = (told, board) => (board.hasResult?.(told) ? RESULT : 0);

/**
 * Milliseconds for another's step, when there is no hurry.
 * @param {Told} told
 * @param {import("../contract.js").Board} board
 */
export function duration(told, board) {
  return ordinary(told, null) + reading(told, board);
}

/**
 * Milliseconds for the first of the steps in line.
 * @param {Told[]} queue
 * @param {import("./match.js").Match} match
 * @param {import("../contract.js").Board} board
 */
export function paceOf(queue, { table, waited }, board) {
  if (still()) return 0;
  const { seat, clock } = table;
  const secondsToSpare = Math.max(0, CLOCK_SHARE * (clock ?? Infinity) - (asks(table) && table.deadline !== null ? waited : 0));
  /** @type {(time: (told: Told) => number) => number} */
  const total = (time) => queue.reduce((sum, told) => sum + time(told), 0);
  const haste = Math.min(1, LONGEST_QUEUE / total((told) => ordinary(told, seat)));
  /** @param {Told} told */
  const time = (told) => haste * ordinary(told, seat) + reading(told, board);
  return Math.round(time(queue[0]) * Math.min(1, (1000 * secondsToSpare) / total(time)));
}

/**
 * Waits for a step's animation, and for its whole time even if nothing moves, so that it can be read.
 * @param {Promise<void>} animation
 * @param {number} time
 * @param {AbortSignal} [skip]
 */
export async function dwell(animation, time, skip) {
  if (time === 0) return;
  // Animations stall when the tab is hidden, and timers do not.
  await Promise.all([pause(time, skip), Promise.race([animation, pause(2 * time + 500, skip)])]);
}
