// How long each step stays on view.

import { pause } from "../timing.js";

/** @typedef {import("../contract.js").Told} Told */

const ROUTINE = 70;
const OWN = 300;
const OTHER = 650;
/** Steps speed up when those in line would take longer than this. */
const LONGEST_QUEUE = 6000;
/** Or longer than this much of the clock, which runs while they are shown. */
const CLOCK_SHARE = 0.1;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether steps are shown with no animation. */
export function still() {
  return reducedMotion.matches || document.hidden;
}

/**
 * Milliseconds for a step, when there is no hurry.
 * @param {Told} told
 * @param {number | null} viewer
 */
export function duration(told, viewer) {
  if (told.routine) return ROUTINE;
  return told.actor === viewer ? OWN : OTHER;
}

/**
 * Milliseconds for the first of the steps in line.
 * @param {Told[]} queue
 * @param {import("../schema.js").Table} table
 */
export function paceOf(queue, { seat, clock }) {
  if (still()) return 0;
  const total = queue.reduce((sum, told) => sum + duration(told, seat), 0);
  const longest = Math.min(LONGEST_QUEUE, CLOCK_SHARE * 1000 * (clock ?? Infinity));
  return Math.round(duration(queue[0], seat) * Math.min(1, longest / total));
}

/**
 * Waits for a step's animation, and for its whole pace even if nothing moves, so that it can be read.
 * @param {Promise<void>} animation
 * @param {number} pace
 */
export async function dwell(animation, pace) {
  if (pace === 0) return;
  // Animations stall when the tab is hidden, and timers do not.
  await Promise.all([pause(pace), Promise.race([animation, pause(2 * pace + 500)])]);
}
