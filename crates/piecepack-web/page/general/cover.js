// The picture for the front page: the board as the game starts, or else a few pieces.

import { svg } from "../dom.js";
import { drawPiece } from "./faces.js";
import { drawBoard } from "./places.js";

/** Each with its place and its tilt. @type {[import("./drawing.js").Piece, number, number, number][]} */
const STILL_LIFE = [
  [{ kind: "tile" }, 52, 46, -9],
  [{ kind: "tile", suit: "suns", value: 1 }, 88, 42, 7],
  [{ kind: "pawn", suit: "arms" }, 138, 44, 0],
  [{ kind: "coin", suit: "moons", facing: "N" }, 44, 88, -20],
  [{ kind: "coin", value: 1, facing: "N" }, 88, 90, 25],
  [{ kind: "die", suit: "crowns", value: 5 }, 134, 88, 12],
];

/** @param {import("../schema.js").Game} game */
export function cover(game) {
  const board = drawBoard(game.cover?.places ?? [], () => ({}), game.cover?.whole_tiles);
  const pieces = STILL_LIFE.map(([piece, x, y, tilt]) =>
    svg("g", { transform: `translate(${x} ${y - 4}) rotate(${tilt}) scale(${piece.kind === "tile" ? 1 : 0.8})` }, drawPiece(piece)),
  );
  return svg("svg", { class: "piece-art general-art general-cover", viewBox: "0 0 180 120" }, board ?? pieces);
}
