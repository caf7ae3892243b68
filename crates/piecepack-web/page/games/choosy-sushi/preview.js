// What a slide or a repair would do, so that it can be shown before it is sent.

import { dishOn, waiterOf } from "./view.js";

/** @typedef {import("./view.js").View} View */

/** @type {(view: View, square: number, by: number) => number} */
export const step = ({ squares }, square, by) => (square + by + squares) % squares;

/** How many squares from the start of tile 0, on either track. @type {(square: number) => number} */
const along = (square) => (square < 40 ? square : 79 - square);

/** @type {(square: number) => number} */
export const tileOf = (square) => Math.floor(along(square) / 2);

/**
 * The squares of the dish on `rear` and of all that touch it in front.
 * @param {View} view
 * @param {number} rear
 * @param {number} by Only its sign counts.
 */
export function chainFrom(view, rear, by) {
  const chain = [];
  for (let square = rear; dishOn(view, square); square = step(view, square, Math.sign(by))) chain.push(square);
  return chain;
}

/** @type {(view: View, rear: number, by: number) => View} */
export function afterSlide(view, rear, by) {
  const chain = chainFrom(view, rear, by);
  const dishes = view.dishes.map((dish) =>
    chain.includes(dish.square) ? { ...dish, square: step(view, dish.square, by) } : dish,
  );
  return { ...view, dishes };
}

/** @type {(view: View, corner: number, tile: number) => View} */
export function afterRepair(view, corner, tile) {
  /** @param {number} square */
  const carried = (square) => {
    const from = tileOf(square);
    const to = from === corner ? tile : from === tile ? corner : from;
    return square + (square < 40 ? 2 : -2) * (to - from);
  };
  return {
    ...view,
    dishes: view.dishes.map((dish) => ({ ...dish, square: carried(dish.square) })),
    seats: view.seats.map((seat) => ({ ...seat, waiter: seat.waiter === null ? null : carried(seat.waiter) })),
  };
}

/**
 * The way that the repairer's waiter will be pushed: 1 or -1.
 * @param {View} view After the repair.
 * @param {number} corner
 */
export function awayFrom(view, corner) {
  const waiter = waiterOf(view);
  if (view.variant === "hard") return along(waiter) > 2 * corner === waiter < 40 ? 1 : -1;
  const ahead = step(view, waiter, -2 * corner);
  return ahead >= 1 && ahead <= 20 ? 1 : -1;
}
