// The board of tiles, and the areas beside it.

import { html, svg } from "../dom.js";
import { at, numeral } from "../pieces.js";
import { named } from "../wording.js";
import { describePlace, drawPiece, icon, runsOf } from "./faces.js";
import { drawStack, tag } from "./stack.js";

/** @typedef {import("./drawing.js").Place} Place */

/**
 * How a place takes part in the decision.
 * @typedef {object} Part
 * @property {string} [state] `offered`, `next` or `picked`.
 * @property {boolean} [hinted]
 * @property {import("../dom.js").Attributes} [attributes] Those that make it a button.
 */

const CELL = 50;
/** Between tiles. */
const GAP = 3;
/** Round the board, for its letters and numbers. */
const MARGIN = 20;

/** How far the middle of a column is east of `a1`, or that of a row north of it. @type {(line: number, isOfTiles?: boolean) => number} */
const along = (line, isOfTiles) => CELL * line + (isOfTiles ? 0 : GAP * Math.floor(line / 2));

/** @type {(cell: [number, number], isOfTiles?: boolean) => [number, number]} */
export const centre = ([column, row], isOfTiles) => [along(column, isOfTiles), -along(row, isOfTiles)];

/** @type {(className: string, size: number, rx?: number) => SVGElement} */
const square = (className, size, rx = 0) => svg("rect", { class: className, x: -size / 2, y: -size / 2, width: size, height: size, rx });

/**
 * @param {Place} place
 * @param {number} index
 * @param {Part} part
 */
function attributesOf(place, index, { state = "", hinted }) {
  const classes = ["spot", state, hinted && "hinted", place.changed && "changed"];
  return { class: classes.filter(Boolean).join(" "), "data-place": index };
}

/**
 * The attributes of a clear pane over a place, which takes the clicks and says in words what is under it.
 * @param {Place} place
 * @param {Part} part
 */
function paneOf(place, { hinted, attributes }) {
  return { class: "pane", role: "img", ...attributes, "aria-label": describePlace(place) + (hinted ? ", hinted" : "") };
}

/**
 * The cells as a board, if there are any.
 * @param {Place[]} places
 * @param {(index: number) => Part} partOf
 * @param {boolean} [isOfTiles] Whether each cell is a whole tile.
 */
export function drawBoard(places, partOf, isOfTiles) {
  const offset = (/** @type {number} */ line) => along(line, isOfTiles);
  const cells = places.flatMap((place, index) => (place.cell ? { place, index, cell: place.cell } : []));
  if (cells.length === 0) return null;
  // In reading order, which is also the order of the Tab key.
  cells.sort((a, b) => b.cell[1] - a.cell[1] || a.cell[0] - b.cell[0]);
  const [columns, rows] = [0, 1].map((axis) => 1 + Math.max(...cells.map(({ cell }) => cell[axis])));
  const edge = CELL / 2 + MARGIN;
  const rulers = [
    ...Array.from({ length: columns }, (_, column) => at(offset(column), edge - MARGIN / 2, numeral(String.fromCharCode(97 + column), "ruler"))),
    ...Array.from({ length: rows }, (_, row) => at(MARGIN / 2 - edge, -offset(row), numeral(row + 1, "ruler"))),
  ];
  const grounds = cells.map(({ cell }) => {
    const isDark = ((cell[0] >> 1) + (cell[1] >> 1)) % 2 === 0;
    return at(...centre(cell, isOfTiles), isOfTiles ? square("berth", CELL - 8, 3) : square(isDark ? "ground dark" : "ground", CELL));
  });
  const spots = cells.map(({ place, index, cell }) => {
    const part = partOf(index);
    return svg(
      "g",
      { ...attributesOf(place, index, part), transform: `translate(${centre(cell, isOfTiles)})` },
      square("wash", CELL - 1),
      place.changed && svg("path", { class: "corners", d: "M-22-14V-22H-14M14-22H22V-14M22 14V22H14M-14 22H-22V14" }),
      square("frame", CELL - (isOfTiles ? 2 : 5), 6),
      svg("g", { "aria-hidden": "true" }, drawStack(place)),
      part.state === "next" && svg("circle", place.pieces.length > 0 ? { class: "aim ring", r: 21 } : { class: "aim", r: 7 }),
      part.hinted && at(-16, -16, svg("circle", { class: "hint-flag", r: 8 }), numeral("★", "hint-star")),
      svg("rect", { ...paneOf(place, part), x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL }, svg("title", {}, describePlace(place))),
    );
  });
  const viewBox = [-edge, -offset(rows - 1) - edge, offset(columns - 1) + 2 * edge, offset(rows - 1) + 2 * edge].join(" ");
  const scenery = svg("g", { "aria-hidden": "true" }, rulers, grounds);
  return svg("svg", { class: `piece-art general-art tiles ${isOfTiles ? "whole" : ""}`, viewBox, role: "group", "aria-label": "The cells" }, scenery, spots);
}

/**
 * The areas as trays, if there are any.
 * @param {Place[]} places
 * @param {(index: number) => Part} partOf
 * @param {string[]} names
 */
export function drawAreas(places, partOf, names) {
  const areas = places.flatMap((place, index) => {
    if (place.cell) return [];
    const { label, pieces, note } = place;
    const called = { ...place, label: named(label, names).map((part) => (typeof part === "string" ? part : part.textContent)).join("") };
    return html(
      "div",
      attributesOf(place, index, partOf(index)),
      html("span", paneOf(called, partOf(index))),
      html("strong", { "aria-hidden": "true" }, named(label, names)),
      html("span", { class: "pieces" }, runsOf(pieces).map(({ piece, count }) => icon(svg("g", {}, drawPiece(piece), count > 1 && svg("g", { transform: "scale(1.4)" }, tag(4, 11, `×${count}`)))))),
      note !== "" && html("span", { "aria-hidden": "true" }, named(note, names)),
    );
  });
  return areas.length > 0 ? html("div", { class: "areas" }, areas) : null;
}
