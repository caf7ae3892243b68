// The belt as it stands: tiles, dishes, waiters and the die.

import { svg } from "../../dom.js";
import { TILE, between, distance, offset, pose, through, translate } from "./layout.js";
import { at, blossom, die, numeral, pawn, pip, suitSide, valueSide } from "./pieces.js";
import { SUITS, describeDish, knownValue, step, waiterOf } from "./view.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Point} Point */
/** @typedef {import("./view.js").Scene} Scene */
/** @typedef {import("./view.js").View} View */
/** @typedef {{seat: number, value: number}} Roll */

/** The tiles lie face down, which shows their four squares. @param {Layout} layout */
export function drawTiles({ tiles, ring }) {
  const half = TILE / 2 - 1;
  return tiles.map((tile, number) =>
    svg(
      "g",
      { class: tile.corner ? "tile corner" : "tile", "data-tile": number, transform: pose(tile) },
      svg("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 4 }),
      ring && svg("path", { class: "track", d: `M${-half} 0H${half}V${half - 4}q0 4-4 4H${4 - half}q-4 0-4-4Z` }),
      svg("path", { class: "grid", d: `M${-half} 0H${half}M0 ${-half}V${half}` }),
      svg("path", { class: "way", d: `M-23 15l6 5-6 5M17 15l6 5-6 5`, transform: ring ? null : "translate(0 -40)" }),
      !ring && svg("path", { class: "way", d: "M-17 15l-6 5 6 5M23 15l-6 5 6 5" }),
    ),
  );
}

/** Numbers belong to places, so they stay when tiles move. @param {Layout} layout */
export function drawNumbers({ tiles, places, ring }) {
  return [
    ...places.map(({ x, y }, square) => at(x, y, numeral(square, "square-number"))),
    ...tiles.map((tile, number) => {
      const { x, y } = offset(tile, 0, ring ? -TILE / 2 - 12 : 0);
      return at(x, y, svg("circle", { class: "tile-disc", r: 10 }), numeral(number, "tile-number"));
    }),
  ];
}

/**
 * @param {Layout} layout
 * @param {Scene} scene
 */
export function drawDishes(layout, scene) {
  const { view } = scene;
  const dishes = view.dishes.map((dish) => {
    const value = knownValue(scene, dish);
    const needed = scene.aids.needed.includes(dish.id);
    const inHand = view.phase.name === "return" && dish.square === waiterOf(view);
    const up = value !== null && (dish.face_up || inHand);
    const rivals = [...new Set([...dish.looked_at_by, ...dish.refused_by])].filter((seat) => seat !== scene.seat).sort();
    const pips = rivals.map((seat, i) => {
      const { x, y } = offset({ x: 0, y: 0, angle: -2.3 + 0.68 * i }, 16.5, 0);
      return at(x, y, pip(SUITS[seat - 1], dish.refused_by.includes(seat)));
    });
    // In `hard` a tile's number lies among its dishes, so a value goes on the waiter's side.
    const slip = layout.ring ? { x: 10, y: 10 } : outward(layout, dish.square);
    const element = svg(
      "g",
      { class: "dish", "data-dish": dish.id, "data-square": dish.square, transform: translate(layout.squares[dish.square]) },
      svg("title", {}, `Square ${dish.square}: ${describeDish(scene, dish)}`),
      svg(
        "g",
        { class: inHand ? "held" : null },
        needed && blossom(),
        up ? valueSide(dish.suit, value) : suitSide(dish.suit),
        value !== null && !up && at(slip.x, slip.y, jotting(value, needed)),
        pips,
      ),
    );
    return { element, height: Number(needed) + 2 * Number(inHand) };
  });
  return dishes.sort((a, b) => a.height - b.height).map(({ element }) => element);
}

/** @type {(layout: Layout, square: number) => Point} */
function outward({ squares, places }, square) {
  const [from, to] = [squares[square], places[square]];
  const { x, y } = between(from, to, 15 / distance(from, to));
  return { x: x - from.x, y: y - from.y };
}

/** A remembered value, on a slip of paper. @type {(value: number, needed: boolean) => SVGElement} */
export const jotting = (value, needed) =>
  svg(
    "g",
    { class: needed ? "jotting needed" : "jotting" },
    svg("rect", { x: -8, y: -9, width: 16, height: 18, rx: 3 }),
    numeral(value, "jotted"),
  );

/**
 * Where a seat's pawn stands, making room for others on its square.
 * @param {Layout} layout
 * @param {View} view
 * @param {number} seat
 */
export function standing(layout, view, seat) {
  const { waiter } = view.seats[seat - 1];
  const crowd = view.seats.filter((other) => other.waiter === waiter);
  const rank = crowd.findIndex((other) => other.seat === seat);
  const { x, y } = layout.places[waiter ?? 0];
  if (crowd.length === 1) return { x, y };
  const across = rank === 2 && crowd.length === 3 ? 0 : rank % 2 ? 10 : -10;
  return { x: x + across, y: y + (crowd.length === 2 ? 0 : rank < 2 ? -9 : 10) };
}

/** @type {(layout: Layout, scene: Scene) => SVGElement[]} */
export function drawWaiters(layout, { view, names }) {
  const placed = view.seats.filter(({ waiter }) => waiter !== null);
  return placed.map(({ seat, suit, waiter }) => {
    const alone = placed.filter((other) => other.waiter === waiter).length === 1;
    return svg(
      "g",
      { class: "waiter", "data-waiter": seat, "data-square": waiter, transform: translate(standing(layout, view, seat)) },
      svg("title", {}, `${names[seat - 1]}, on square ${waiter}`),
      svg("g", { transform: `scale(${alone ? 1.15 : 0.9})` }, pawn(suit)),
    );
  });
}

/**
 * The plate holds the last roll, or else the pawn of the seat whose turn it is or who has won.
 * @param {Layout} layout
 * @param {View} view
 * @param {Roll | null} roll
 */
export function drawDie(layout, view, roll) {
  const over = view.phase.name === "over";
  const seat = view.phase.name === "over" ? view.phase.winner : view.seat;
  const piece = roll
    ? die(SUITS[roll.seat - 1], roll.value)
    : seat && svg("g", { transform: "scale(1.7)" }, pawn(SUITS[seat - 1]));
  const caption = over ? (seat ? "served!" : "closed") : roll ? `rolled ${roll.value}` : "to play";
  return at(layout.die.x, layout.die.y, at(0, -11, svg("g", { "data-die": true }, piece)), at(0, 33, numeral(caption, "caption")));
}

/** @type {(points: Point[]) => SVGElement} */
function arrow(points) {
  const [from, to] = points.slice(-2);
  const transform = pose({ ...to, angle: Math.atan2(to.y - from.y, to.x - from.x) });
  const line = ["casing", "shaft"].map((part) => svg("path", { class: part, d: through(points) }));
  return svg("g", { class: "arrow" }, line[0], svg("path", { class: "head", d: "M-5-9 10 0-5 9Z", transform }), line[1]);
}

/**
 * What a draft has chosen, and the dishes that have been looked at this turn.
 * @param {Layout} layout
 * @param {View} view
 * @param {import("./decision.js").Decision} decision
 */
export function drawMarks(layout, view, { chain = [], swap = [], push }) {
  const { phase } = view;
  const looked = phase.name === "look" ? view.dishes.filter(({ id }) => phase.looked.includes(id)) : [];
  /** @type {SVGElement[]} */
  const marks = [
    ...looked.map(({ square }) => svg("circle", { class: "looked", r: 20, transform: translate(layout.squares[square]) })),
    ...swap.map((tile) =>
      svg("rect", { class: "swapped", x: -39, y: -39, width: 78, height: 78, rx: 5, transform: pose(layout.tiles[tile]) }),
    ),
  ];
  for (const square of chain) {
    const next = step(view, square, 1);
    const link = chain.includes(next) ? [square, next] : [square];
    marks.push(svg("path", { class: "chain", d: through(link.map((end) => layout.squares[end])) }));
  }
  if (push) {
    const [here, ...way] = [0, 1, 2].map((far) => layout.places[step(view, waiterOf(view), push * far)]);
    marks.push(arrow([between(here, way[0], 0.5), ...way]));
  }
  return marks;
}

/** The belt in words, for those who cannot see it. @param {Scene} scene */
export function describeBelt(scene) {
  const { view, names } = scene;
  const waiters = view.seats.flatMap(({ seat, waiter }) => (waiter === null ? [] : `${names[seat - 1]} on square ${waiter}`));
  const dishes = view.dishes.map((dish) => `${dish.square}, ${describeDish(scene, dish)}`);
  return `Waiters: ${waiters.join("; ") || "none yet"}. Dishes by square: ${dishes.join("; ") || "none yet"}.`;
}
