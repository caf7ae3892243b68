// Any piece of a drawing, as a picture about the origin and in words.

import { svg } from "../dom.js";
import { at, coin, die, emblem, figure, numeral, pawn } from "../pieces.js";

/** @typedef {import("./drawing.js").Piece} Piece */

/** Clockwise from north. @type {Record<string, string>} */
const WAYS = { N: "north", NE: "north-east", E: "east", SE: "south-east", S: "south", SW: "south-west", W: "west", NW: "north-west" };

/** @type {(scale: number, child: SVGElement) => SVGElement} */
export const scaled = (scale, child) => svg("g", { transform: `scale(${scale})` }, child);

/**
 * @param {Piece} piece
 * @param {boolean} [isLaden] Whether other pieces stand on it, so that its face must keep to its top edge.
 */
export function tile({ suit, value = 0, down }, isLaden = false) {
  /** @type {(size: number) => SVGElement | false} */
  const rank = (size) => suit !== undefined && scaled(size, svg("g", {}, value === 1 ? emblem(suit, 1.1) : value > 1 && numeral(value, "rank")));
  const face = !suit
    ? svg("path", { class: "quarters", d: "M-21 0H21M0-21V21" })
    : [at(-13, -13, emblem(suit, 0.5)), isLaden ? at(0, -12, rank(0.62)) : at(2, 2, rank(1))];
  const square = { x: -21, y: -21, width: 42, height: 42, rx: 3 };
  const classes = `loose-tile ${suit ?? "back"} ${down ? "down" : ""}`;
  return svg("g", { class: classes }, svg("rect", { class: "shadow", ...square, y: -19 }), svg("rect", { class: "face", ...square }), face);
}

/** A coin of which both sides are known has both on one. @param {Piece} piece */
function laidCoin({ suit, value, facing, down }) {
  const turn = `rotate(${45 * Object.keys(WAYS).indexOf(facing ?? "N")})`;
  const mark = facing !== undefined && svg("path", { class: "facing", d: "M0-20.5 5.5-13.5H-5.5Z", transform: turn });
  const face =
    suit && value !== undefined
      ? svg("g", {}, at(-7, 0, emblem(suit, 0.55)), at(6, 0, scaled(value === 1 ? 0.75 : 1, svg("g", {}, figure(value)))))
      : suit ? emblem(suit, 1.05) : value === undefined ? numeral("?", "value unknown") : figure(value);
  return svg("g", { class: down && "down", transform: "scale(1.1)" }, coin(suit ?? "plain", face, mark));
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
export function describePiece({ kind, suit, value, facing, down }) {
  const rank = value === undefined ? "" : `${["null", "ace"][value] ?? value} `;
  if (!suit && value === undefined) return kind === "tile" ? "face-down tile" : "unseen coin";
  const way = facing ? ` facing ${WAYS[facing]}` : "";
  return `${down ? "face-down " : ""}${rank}${kind}${suit ? ` of ${suit}` : ""}${way}`;
}

/** A longer run of like pieces is shown once, with its length. */
const LONGEST_RUN = 4;

/** @param {Piece[]} pieces */
export function runsOf(pieces) {
  /** @type {{piece: Piece, count: number}[]} */
  const runs = [];
  for (const piece of pieces) {
    const last = runs.at(-1);
    if (last && JSON.stringify(last.piece) === JSON.stringify(piece)) last.count++;
    else runs.push({ piece, count: 1 });
  }
  return runs.flatMap((run) => (run.count > LONGEST_RUN ? run : Array.from({ length: run.count }, () => ({ ...run, count: 1 }))));
}

/** @param {import("./drawing.js").Place} place */
export function describePlace({ label, pieces, note, seen_by: seenBy, changed }) {
  const things = runsOf(pieces).map(({ piece, count }) => describePiece(piece) + (count > 1 ? ` ${count} times` : ""));
  return `${label}: ${[...things, ...seenBy.map((seat) => `seen by seat ${seat}`), note, changed && "just changed"].filter(Boolean).join(", ") || "empty"}`;
}

/** A piece as a picture of its own, which a label must explain. @param {SVGElement} piece */
export function icon(piece) {
  return svg("svg", { class: "piece-art general-art", viewBox: "-24 -24 48 48", "aria-hidden": "true" }, piece);
}
