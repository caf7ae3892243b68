// Any piece of a drawing, as a picture about the origin and in words.

import { svg } from "../dom.js";
import { at, coin, die, emblem, figure, numeral, pawn } from "../pieces.js";

/** @typedef {import("./drawing.js").Piece} Piece */

/** Clockwise from north. @type {Record<string, string>} */
const WAYS = { N: "north", NE: "north-east", E: "east", SE: "south-east", S: "south", SW: "south-west", W: "west", NW: "north-west" };

/** @type {(scale: number, child: SVGElement) => SVGElement} */
const scaled = (scale, child) => svg("g", { transform: `scale(${scale})` }, child);

/** @param {Piece} piece */
function tile({ suit, value = 0 }) {
  const face = suit
    ? [at(-13, -13, emblem(suit, 0.5)), at(2, 2, value === 1 ? emblem(suit, 1.1) : value > 1 && numeral(value, "rank"))]
    : svg("path", { class: "quarters", d: "M-21 0H21M0-21V21" });
  const square = { x: -21, y: -21, width: 42, height: 42, rx: 3 };
  return svg("g", { class: `loose-tile ${suit ?? "back"}` }, svg("rect", { class: "shadow", ...square, y: -19 }), svg("rect", { class: "face", ...square }), face);
}

/** @param {Piece} piece */
function laidCoin({ suit, value = 0, facing = "N" }) {
  const mark = svg("path", { class: "facing", d: "M0-20.5 5.5-13.5H-5.5Z", transform: `rotate(${45 * Object.keys(WAYS).indexOf(facing)})` });
  return scaled(1.1, coin(suit ?? "plain", suit ? emblem(suit, 1.05) : figure(value), mark));
}

/** A real die tells its suit by colour alone, so this one has an emblem too. @type {(suit: import("../pieces.js").Suit, value: number) => SVGElement} */
const suitedDie = (suit, value) => svg("g", { class: suit }, die(suit, value), value !== 1 && at(-16, -15, emblem(suit, 0.6)));

/** A piece that fits a square of 48. @param {Piece} piece */
export function drawPiece(piece) {
  const { kind, suit = "suns", value = 0 } = piece;
  if (kind === "tile") return tile(piece);
  if (kind === "coin") return laidCoin(piece);
  return kind === "die" ? scaled(0.72, suitedDie(suit, value)) : scaled(1.15, pawn(suit));
}

/** @param {Piece} piece */
export function describePiece({ kind, suit, value, facing }) {
  const rank = value === undefined ? "" : `${["null", "ace"][value] ?? value} `;
  if (kind === "tile" && !suit) return "face-down tile";
  const way = facing ? ` facing ${WAYS[facing]}` : "";
  return `${rank}${kind}${suit ? ` of ${suit}` : ""}${way}`;
}

/** @param {import("./drawing.js").Place} place */
export function describePlace({ label, pieces, note, changed }) {
  return `${label}: ${[...pieces.map(describePiece), note, changed && "just changed"].filter(Boolean).join(", ") || "empty"}`;
}

/** A piece as a picture of its own, which a label must explain. @param {SVGElement} piece */
export function icon(piece) {
  return svg("svg", { class: "piece-art general-art", viewBox: "-24 -24 48 48", "aria-hidden": "true" }, piece);
}
