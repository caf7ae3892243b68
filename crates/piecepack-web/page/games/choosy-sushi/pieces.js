// The pieces as this game dresses them, each drawn about the origin.

import { svg } from "../../dom.js";
import { at, coin, emblem, figure, pawn as plainPawn } from "../../pieces.js";

export { at, die, emblem, numeral, suitSide } from "../../pieces.js";

/** @typedef {import("./view.js").Suit} Suit */

/**
 * A real coin's value side hides its suit. Everyone may remember it, so a badge keeps it on view.
 * @param {Suit} suit
 * @param {number} value
 */
export function valueSide(suit, value) {
  return coin(suit, figure(value), at(11, 11, svg("circle", { class: "badge", r: 8 }), emblem(suit, 0.58)));
}

/** The blossom that lies under a dish that the viewer needs. */
export function blossom() {
  const petals = Array.from({ length: 8 }, (_, petal) =>
    svg("path", { d: "M-7-14Q-9-22-2.5-24.5L0-22.5 2.5-24.5Q9-22 7-14Z", transform: `rotate(${45 * petal + 22.5})` }),
  );
  return svg("g", { class: "blossom" }, petals);
}

/** The mark of a seat that looked at a dish, or refused it. @type {(suit: Suit, refused: boolean) => SVGElement} */
export const pip = (suit, refused) =>
  svg(
    "g",
    { class: `pip ${suit}` },
    svg("circle", { r: 6 }),
    refused
      ? svg("path", { class: "cross", d: "M-2.4-2.4 2.4 2.4M-2.4 2.4 2.4-2.4" })
      : svg("path", { class: "eye", d: "M-4.6 0Q0-5.4 4.6 0Q0 5.4-4.6 0ZM-1.4 0a1.4 1.4 0 1 0 2.8 0a1.4 1.4 0 1 0-2.8 0Z" }),
  );

/** A waiter wears a bow tie. @type {(suit: Suit) => SVGElement} */
export const pawn = (suit) => plainPawn(suit, svg("path", { class: "bow", d: "M-4 0V4L4 0V4Z" }));

/**
 * A piece as a picture of its own, which text beside it must explain.
 * @param {number} radius
 * @param {...import("../../dom.js").Child} children
 */
export function icon(radius, ...children) {
  const viewBox = `${-radius} ${-radius} ${2 * radius} ${2 * radius}`;
  return svg("svg", { class: "piece-art sushi-art icon", viewBox, "aria-hidden": "true" }, children);
}
