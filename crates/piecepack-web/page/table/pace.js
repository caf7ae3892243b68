// How long each step stays on view.

import { pause } from "../timing.js";

/** @typedef {import("../contract.js").Told} Told */

const ROUTINE = 70;
const OWN = 300;
const OTHER = 650;
/** Steps speed up when those in line would take longer than this. */
const LONGEST_QUEUE = 6000;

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
 * @param {number | null} viewer
 */
export function paceOf(queue, viewer) {
  if (still()) return 0;
  const total = queue.reduce((sum, told) => sum + duration(told, viewer), 0);
  return Math.round(duration(queue[0], viewer) * Math.min(1, LONGEST_QUEUE / total));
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
