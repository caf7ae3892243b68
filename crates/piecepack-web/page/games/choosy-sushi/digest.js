// A line for each turn.

import { listed } from "../../wording.js";
import { coinOf } from "./view.js";

/** @typedef {import("./view.js").Step} Step */

/** @type {(step: Step & {kind: "look" | "pick"}) => string} */
const dish = ({ suit, value, square }) => (value === null ? String(square) : `${coinOf(suit, value)} on ${square}`);

/**
 * What a step adds to its turn's line, if anything.
 * @param {Step} step
 * @param {boolean} isOwn
 */
function deed(step, isOwn) {
  switch (step.kind) {
    case "start":
      return `started at ${step.square}`;
    case "roll":
      return step.roll === 0 && (step.purpose === "monitor" ? "rolled 0, which gave no looks" : step.purpose === "move" && "rolled 0");
    case "repair":
      return `swapped tiles ${step.corner} and ${step.tile}`;
    case "walk":
      if (step.from === step.to) return `stayed at ${step.to}`;
      return `${step.by === step.seat ? "walked" : `${isOwn ? "were" : "was"} pushed`} to ${step.to}`;
    case "slide":
      return `slid ${step.length} dishes from ${step.rear} by ${step.by}`;
    case "idle":
      return "slid nothing";
    case "pick":
      return step.kept && step.value !== null ? `took ${coinOf(step.suit, step.value)}` : `refused ${step.value === null ? "the dish on " : ""}${dish(step)}`;
    case "return":
      return step.face_up && step.value !== null && `showed it to be ${coinOf(step.suit, step.value)}`;
    case "deliver":
      return step.won ? "delivered" : `rolled ${step.roll} and failed to deliver`;
    case "sure_delivery":
      return "delivered";
    default:
      return false;
  }
}

/** @type {NonNullable<import("../../contract.js").Board["digest"]>} */
export function digest(steps, viewer) {
  /** @type {Step[][]} */
  const turns = [];
  for (const { event } of steps) {
    const turn = turns.at(-1);
    if (turn && turn[0].seat === event.seat) turn.push(event);
    else turns.push([event]);
  }
  return turns.flatMap((turn) => {
    const [{ seat }] = turn;
    const looks = turn.flatMap((step) => (step.kind === "look" ? dish(step) : []));
    const deeds = turn.flatMap((step) => deed(step, seat === viewer) || []);
    if (looks.length > 0) deeds.push(`looked at ${listed(looks)}`);
    return deeds.length > 0 ? { seat, text: `${seat === viewer ? "You" : `Seat ${seat}`} ${listed(deeds)}.` } : [];
  });
}
