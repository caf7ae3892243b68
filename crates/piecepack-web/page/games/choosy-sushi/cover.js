// The picture for the front page: a corner of the counter.

import { svg } from "../../dom.js";
import { drawTiles } from "./belt.js";
import { counter, floor } from "./counter.js";
import { layOut, translate } from "./layout.js";
import { at, blossom, die, pawn, suitSide, valueSide } from "./pieces.js";
import { SUITS } from "./view.js";

export function cover() {
  const layout = layOut(null, false);
  const { box, squares, places } = layout;
  const dishes = [36, 37, 38, 1, 2, 3, 4, 5, 7, 8, 9].map((square, i) => {
    const suit = SUITS[(3 * i + (i >> 2)) % 4];
    const face = i % 4 === 1 ? valueSide(suit, 1 + (i >> 1)) : suitSide(suit);
    return svg("g", { transform: translate(squares[square]) }, square === 4 && blossom(), face);
  });
  const waiters = [4, 0, 8, 37].map((square, i) => svg("g", { transform: `${translate(places[square])} scale(1.25)` }, pawn(SUITS[i])));
  return svg(
    "svg",
    { class: "piece-art sushi-art", viewBox: `${box.x - 12} ${box.y - 8} 570 380`, role: "img", "aria-label": "Waiters at a belt of sushi dishes" },
    floor("sushi-cover-waves"),
    counter(layout),
    drawTiles(layout),
    dishes,
    waiters,
    at(layout.die.x, layout.die.y, svg("g", { transform: "rotate(12)" }, die("suns", 1))),
  );
}
