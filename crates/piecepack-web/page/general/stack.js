// All that is on one cell, drawn so that no piece hides another.

import { svg } from "../dom.js";
import { at, numeral } from "../pieces.js";
import { drawPiece, runsOf, scaled, tile } from "./faces.js";

/** @typedef {import("./drawing.js").Piece} Piece */

/** A few letters on a dark label. @type {(x: number, y: number, text: string) => SVGElement} */
export function tag(x, y, text) {
  const width = 6 + 6 * text.length;
  return at(x, y, svg("rect", { class: "tag", x: -width / 2, y: -6, width, height: 12, rx: 2 }), numeral(text, "tag-text"));
}

/**
 * Pieces side by side, from the bottom up. They overlap as far as they must.
 * @param {Piece[]} pieces
 * @param {number} width
 * @param {number} largest The scale of a piece that has room.
 * @param {number} smallest
 */
function row(pieces, width, largest, smallest) {
  const runs = runsOf(pieces);
  const scale = Math.max(smallest, Math.min(largest, width / (38 * runs.length)));
  const step = Math.min(38 * scale, (width - 38 * scale) / Math.max(1, runs.length - 1));
  return runs.map(({ piece, count }, index) => {
    const drawn = svg("g", { class: index === runs.length - 1 && "top" }, scaled(scale, drawPiece(piece)));
    return at(step * (index - (runs.length - 1) / 2), 0, drawn, count > 1 && scaled(0.7, tag(0, 16 * scale, `×${count}`)));
  });
}

/** An eye, with the number of the seat that has looked. @type {(seat: number, index: number) => SVGElement} */
const eye = (seat, index) => at(15, 7 * index - 16, svg("path", { class: "eye", d: "M-7.5 0Q0-7.5 7.5 0Q0 7.5-7.5 0Z" }), numeral(seat, "eye-text"));

/** @param {import("./drawing.js").Place} place */
export function drawStack({ pieces, note, seen_by: seenBy }) {
  const level = pieces.map(({ kind }) => kind).lastIndexOf("tile");
  const [under, over] = [pieces.slice(0, Math.max(0, level)), pieces.slice(level + 1)];
  const height = 1 + under.filter(({ kind }) => kind === "tile").length;
  const buried = under.filter(({ kind }) => kind !== "tile");
  const isLaden = over.length + buried.length > 0;
  const ground = level >= 0 && svg("g", { class: over.length === 0 && "top" }, tile(pieces[level], isLaden));
  return [
    height > 1 && at(2, 2, tile({ kind: "tile" })),
    ground,
    // What is buried lies in a dark hollow at the tile's foot.
    buried.length > 0 && at(0, 16, svg("rect", { class: "hollow", x: -21, y: -7, width: 42, height: 15, rx: 3 }), ...row(buried, 40, 0.36, 0.36)),
    ground ? at(0, buried.length > 0 ? 1 : 9, ...row(over, 44, buried.length > 0 ? 0.4 : 0.58, 0.4)) : row(over, 48, 1, 0.55),
    seenBy.map(eye),
    height > 1 && scaled(0.8, tag(-19, 24, `×${height}`)),
    note !== "" && tag(0, 18, [...note].length > 7 ? `${[...note].slice(0, 6).join("")}…` : note),
  ].flat();
}
