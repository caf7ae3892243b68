// Showing a step, from what it changed.

import { centre } from "./places.js";

/** @typedef {import("./drawing.js").Place} Place */

/** @param {Place | undefined} place */
const topOf = (place) => JSON.stringify(place?.pieces.at(-1));

/**
 * Slides each new piece on the board from a cell that has lost one like it, or else fades it in.
 * @param {Element} table
 * @param {Place[]} before
 * @param {Place[]} after
 * @param {number} duration
 */
export async function animate(table, before, after, duration) {
  const changes = after.flatMap((place, index) => {
    const was = before.find(({ cell, label }) => cell && label === place.label);
    return place.changed && place.cell && was ? { index, cell: place.cell, place, was } : [];
  });
  const left = changes.filter(({ place, was }) => place.pieces.length < was.pieces.length);
  const moves = changes.filter((change) => !left.includes(change)).map(({ index, cell, place }) => {
    const spot = table.querySelector(`[data-place="${index}"]`);
    const source = left.find(({ was }) => topOf(was) === topOf(place));
    const [[x, y], [fromX, fromY]] = [centre(cell), centre(source?.cell ?? cell)];
    // What is drawn last passes over the other cells.
    spot?.parentNode?.append(spot);
    const start = source ? { transform: `translate(${fromX - x}px, ${fromY - y}px)` } : { opacity: 0 };
    return spot?.querySelector(".top")?.animate([{ ...start, offset: 0 }], { duration: 0.7 * duration, easing: "ease-in-out" }).finished;
  });
  await Promise.allSettled(moves);
}
