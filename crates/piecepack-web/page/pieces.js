// The piecepack: suits, coins, dice and pawns, each drawn about the origin. pieces.css paints them.

import { svg } from "./dom.js";

/** @typedef {"suns" | "moons" | "crowns" | "arms"} Suit */
/** @typedef {import("./dom.js").Child} Child */

const RAYS = Array.from({ length: 10 }, (_, ray) => {
  /** @type {(turn: number, radius: number) => string} */
  const point = (turn, radius) => {
    const angle = ((ray + turn) * Math.PI) / 5;
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  };
  return `M${point(-0.4, 6.6)}L${point(0, 11)}L${point(0.4, 6.6)}Z`;
}).join("");

/** @type {Record<Suit, string>} */
const EMBLEMS = {
  suns: `M-5.4 0a5.4 5.4 0 1 0 10.8 0a5.4 5.4 0 1 0-10.8 0Z${RAYS}`,
  moons: "M1.5-9.5A9.6 9.6 0 1 0 8.8 3.9 7.7 7.7 0 0 1 1.5-9.5Z",
  crowns: "M-7.5 3.5-10-6.5-4.4-2 0-9.5 4.4-2 10-6.5 7.5 3.5ZM-7.5 5H7.5V8H-7.5Z",
  arms:
    "M0-11.5C4.4-7 3.4-3.5 1.3 1.5H-1.3C-3.4-3.5-4.4-7 0-11.5ZM-5 2.2H5V4.2H-5Z" +
    "M2.2 1.5C3.4-5 9-6 10.4-2 11.2 .6 9.4 3.2 7 2.8 8.2-.4 5.2-1.6 4.4 1.5Z" +
    "M-2.2 1.5C-3.4-5-9-6-10.4-2-11.2 .6-9.4 3.2-7 2.8-8.2-.4-5.2-1.6-4.4 1.5Z" +
    "M-3.6 4.9H3.6L6 8.8 2 7.2 0 11.2-2 7.2-6 8.8Z",
};

const SPIRAL = "M0 0a1.5 1.5 0 0 1 3 0a3.4 3.4 0 0 1-6.8 0a5.3 5.3 0 0 1 10.6 0a7.2 7.2 0 0 1-14.4 0";

const PAWN = "M-11 13Q-11 8-6.5 6Q-3.5 2-3.5-4A7.5 7.5 0 1 1 3.5-4Q3.5 2 6.5 6Q11 8 11 13Q0 17-11 13Z";

/** @type {(suit: Suit, scale?: number) => SVGElement} */
export const emblem = (suit, scale = 1) =>
  svg("path", { class: `emblem ${suit}`, d: EMBLEMS[suit], transform: `scale(${scale})` });

/** @type {(text: string | number, className: string) => SVGElement} */
export const numeral = (text, className) => svg("text", { class: `numeral ${className}`, dy: ".35em" }, text);

/** @type {(x: number, y: number, ...children: Child[]) => SVGElement} */
export const at = (x, y, ...children) => svg("g", { transform: `translate(${x} ${y})` }, children);

/** @type {(suit: Suit | "plain", ...children: Child[]) => SVGElement} */
export const coin = (suit, ...children) =>
  svg(
    "g",
    { class: `coin ${suit}` },
    svg("circle", { class: "shadow", r: 17, cy: 2 }),
    svg("circle", { class: "face", r: 16 }),
    children,
  );

/** @type {(suit: Suit) => SVGElement} */
export const suitSide = (suit) => coin(suit, emblem(suit, 1.05));

/** What a coin's value side shows. A null is blank. @type {(value: number) => SVGElement | false} */
export const figure = (value) => (value === 1 ? svg("path", { class: "spiral", d: SPIRAL }) : value > 1 && numeral(value, "value"));

/** @type {(suit: Suit, value: number) => SVGElement} */
export const die = (suit, value) =>
  svg(
    "g",
    { class: `die ${suit}` },
    svg("rect", { class: "edge", x: -25, y: -23, width: 50, height: 53, rx: 10 }),
    svg("rect", { class: "face", x: -25, y: -25, width: 50, height: 50, rx: 10 }),
    value === 1 ? emblem(suit, 1.6) : value > 1 && numeral(value, "pips"),
  );

/** @type {(suit: Suit, ...children: Child[]) => SVGElement} */
export const pawn = (suit, ...children) =>
  svg(
    "g",
    { class: `pawn ${suit}` },
    svg("ellipse", { class: "shadow", cy: 14, rx: 13, ry: 4.5 }),
    svg("path", { class: "body", d: PAWN }),
    at(0, -10.6, emblem(suit, 0.5)),
    children,
  );
