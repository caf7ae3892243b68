// The chances that a player could work out from the table, shown beside each choice.

import { SIDE, indexAt, placeOf, sum } from "./view.js";

/** @typedef {import("./view.js").Tile} Tile */

/**
 * The chance that so many flips break the will.
 * @param {Record<string, number>} shields
 * @param {number} flips
 * @param {number} will
 * @returns {number}
 */
export function breaking(shields, flips, will) {
  if (will <= 0) return 1;
  const all = sum(Object.values(shields));
  if (flips === 0 || all === 0) return 0;
  const ways = Object.entries(shields).map(([value, count]) =>
    count === 0 ? 0 : count * breaking({ ...shields, [value]: count - 1 }, flips - 1, will - Number(value)),
  );
  return sum(ways) / all;
}

/**
 * The chance that a roll from `cell` has no move.
 * @param {Tile[]} grid
 * @param {string} cell
 */
export function risk(grid, cell) {
  const [column, row] = placeOf(cell);
  const { tile } = grid[indexAt(column, row)];
  const moves = (/** @type {number} */ die) =>
    [die, -die]
      .flatMap((way) => [grid[indexAt(column + way, row)], grid[indexAt(column, row + way)]])
      .some((landing) => landing.tile !== tile && landing.cube !== null);
  const deadFaces = SIDE - [1, 2, 3, 4, 5].filter(moves).length;
  // A 6 is always a dead face, but a double 6 jumps.
  return (deadFaces ** 2 - 1) / SIDE ** 2;
}

/**
 * It rounds to 0% or 100% only what is certain.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(100 * chance);
  return `${chance === 0 || chance === 1 ? rounded : Math.min(99, Math.max(1, rounded))}%`;
}
