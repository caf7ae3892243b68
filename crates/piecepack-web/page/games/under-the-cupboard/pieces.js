// The pieces, drawn. They carry their own colours, so that they look right anywhere on the page.

import { svg } from "../../dom.js";
import { COLOURS, ITEMS } from "./view.js";

/** @typedef {import("./view.js").Colour} Colour */
/** @typedef {import("../../dom.js").Attributes} Attributes */
/** @typedef {import("../../dom.js").Child} Child */

export const INK = "#3a2618";
export const CREAM = "#fff8e6";
export const HONEY = "#f7b731";

/** Each colour has a mark of its own, which its cubes and pawns wear. */
const PAINTS = {
  red: { light: "#f47c6c", base: "#d32f27", dark: "#961c18", mark: "M0 5C-9-1-3-8 0-2.6 3-8 9-1 0 5Z" },
  yellow: { light: "#ffec99", base: "#fbd23a", dark: "#cf9f12", mark: "M0-5.5 1.6-1.8 5.5-1.5 2.5 1.1 3.4 5 0 2.9-3.4 5-2.5 1.1-5.5-1.5-1.6-1.8Z" },
  brown: { light: "#b78556", base: "#80502a", dark: "#56331a", mark: "M-4.6 0a4.6 4.6 0 1 0 9.2 0 4.6 4.6 0 1 0-9.2 0M-2 0a2 2 0 1 1 4 0 2 2 0 1 1-4 0" },
  blue: { light: "#74a5f2", base: "#2361cc", dark: "#173f8a", mark: "M0-5.5 4.4 0 0 5.5-4.4 0Z" },
  green: { light: "#77cf8e", base: "#238a49", dark: "#165f31", mark: "M0-5 5 4H-5Z" },
};

/** @type {(d: string, fill?: string, more?: Attributes) => SVGElement} */
export const path = (d, fill = "none", more = {}) => svg("path", { d, fill, ...more });

/** @type {(cx: number, cy: number, rx: number, ry: number, fill: string, more?: Attributes) => SVGElement} */
export const oval = (cx, cy, rx, ry, fill, more = {}) => svg("ellipse", { cx, cy, rx, ry, fill, ...more });

export const UNLINED = { stroke: "none" };

/**
 * An outlined drawing. Whatever holds it gives it a label.
 * @type {(name: string, viewBox: string, ...parts: (Child | Child[])[]) => SVGSVGElement}
 */
export const drawing = (name, viewBox, ...parts) =>
  svg(
    "svg",
    { class: `uc-art uc-${name}`, viewBox, "aria-hidden": "true" },
    svg("g", { stroke: INK, "stroke-width": 1.4, "stroke-linejoin": "round", "stroke-linecap": "round" }, ...parts),
  );

/** @type {(value: number, x: number, y: number, size: number, fill?: string) => SVGElement} */
const numeral = (value, x, y, size, fill = INK) =>
  svg("text", { x, y, fill, "font-size": size, "font-weight": 700, "text-anchor": "middle", ...UNLINED }, value);

/** @type {(colour: Colour, x: number, y: number, scale: number) => SVGElement} */
const mark = (colour, x, y, scale) =>
  path(PAINTS[colour].mark, colour === "yellow" ? INK : CREAM, { transform: `translate(${x} ${y}) scale(${scale})`, ...UNLINED });

/** @param {Colour} colour */
export function cube(colour) {
  const { light, base, dark } = PAINTS[colour];
  return drawing(
    "cube",
    "0 0 32 32",
    path("M3 9 9 3H29V23L23 29H3Z", CREAM, { stroke: CREAM, "stroke-width": 4.5 }),
    path("M3 9 9 3H29L23 9Z", light),
    path("M23 9 29 3V23L23 29Z", dark),
    path("M3 9H23V29H3Z", base),
    mark(colour, 13, 19, 1.25),
  );
}

/**
 * @param {number} seat
 * @param {boolean} [isGuest] The Guest wears a crown.
 */
export function pawn(seat, isGuest = false) {
  const colour = COLOURS[seat - 1];
  const { light, base } = PAINTS[colour];
  const body = "M12 17h8c0 8 8 11 9 22q0 3-3 3H6q-3 0-3-3c1-11 9-14 9-22Z";
  const halo = { stroke: CREAM, "stroke-width": 4 };
  return drawing(
    "pawn",
    isGuest ? "0 -7 32 51" : "0 0 32 44",
    path(body, CREAM, halo),
    oval(16, 10, 7.5, 7.5, CREAM, halo),
    path(body, base),
    oval(16, 10, 7.5, 7.5, base),
    path("M11.5 9.5q.5-3.5 4-4", "none", { stroke: light, "stroke-width": 2 }),
    oval(16, 18, 7, 2, light),
    mark(colour, 16, 33, 1.15),
    isGuest && path("M9 5 7-4l5 3 4-5 4 5 5-3-2 9Z", "#ffd84d"),
  );
}

/**
 * A honey disc from above.
 * @param {number | null} value Null when it lies face down.
 */
export function disc(value) {
  if (value === null) {
    const comb = (/** @type {number[]} */ [x, y]) => path(`M${x} ${y - 6}l5.2 3v6l-5.2 3-5.2-3v-6Z`, "#d99422", { stroke: "#6d3f10" });
    return drawing("disc", "0 0 40 40", oval(20, 20, 19, 19, "#a4641a"), [[20, 14], [14.8, 23], [25.2, 23]].map(comb));
  }
  return drawing(
    "disc",
    "0 0 40 40",
    oval(20, 20, 19, 19, HONEY, { stroke: "#7a4a0e" }),
    oval(20, 20, 15.5, 15.5, "#ffdd7a", UNLINED),
    path("M7 14q3-6 9-7.5", "none", { stroke: CREAM, "stroke-width": 2 }),
    numeral(value, 20, 27.5, 21),
  );
}

/**
 * A honey disc from the side, as it lies in a stack.
 * @param {number} value
 */
export const stackedDisc = (value) =>
  drawing(
    "slab",
    "0 0 84 46",
    path("M2 11v24a40 10 0 0 0 80 0V11Z", HONEY, { stroke: "#7a4a0e" }),
    path("M68 19v23q13-3 13.3-7V12Z", "#e0961b", UNLINED),
    path("M9 16v12a3.5 3.5 0 0 0 7 0v-3a3 3 0 0 1 6 0v-6Z", "#ffdd7a", UNLINED),
    oval(42, 11, 40, 10, "#ffdd7a", { stroke: "#7a4a0e" }),
    path("M16 10q8-5 24-5", "none", { stroke: CREAM, "stroke-width": 2 }),
    numeral(value, 42, 40, 20),
  );

/** @param {number | null} value Null when it lies face down. */
export function shield(value) {
  const isDown = value === null;
  return drawing(
    "shield",
    "0 0 34 40",
    path("M17 2q7 4 15 3v14c0 10-7 16-15 19C9 35 2 29 2 19V5q8 1 15-3Z", isDown ? "#8e9aab" : "#c9d1dc"),
    path("M17 6q5 3 11.5 2.6V19c0 8-5 12-11.5 15.2C10.5 31 5.5 27 5.5 19V8.6Q12 9 17 6Z", isDown ? "#5b4a86" : CREAM, UNLINED),
    isDown
      ? [oval(12, 15, 3.6, 3.6, "#e8dff7", UNLINED), oval(22, 15, 3.6, 3.6, "#e8dff7", UNLINED), path("M11.5 19q5.5-6 11 0L17 28Z", "#e8dff7", UNLINED)]
      : numeral(value, 17, 27, 21),
  );
}

export function elephant() {
  const body =
    "M6 20c0-8 6-12 14-12h8c2-5 12-5 15 3 2 5 .5 11 .5 14 0 2 2 2 3 1v4c-4 2-8 0-8-5v-3c-1 2-3 3-5 3v12h-7v-7H16v7H8.5V28C7 26 6 23 6 20Z";
  return drawing(
    "elephant",
    "0 1 49 39",
    path(body, CREAM, { stroke: CREAM, "stroke-width": 4 }),
    path("M6 19q-4 3-3 8"),
    path(body, "#cfc8dc"),
    path("M12 10q5-2.5 11-2v12q-5 3-11 0Z", "#7d4fa3"),
    path("M13.5 18q4 2 8 0", "none", { stroke: HONEY }),
    path("M31 9c-7-2-10 4-8 10 2 5 9 4 10-1", "#e9c4cf"),
    oval(38, 13.5, 1.3, 1.3, INK, UNLINED),
  );
}

/** @type {Record<import("./view.js").Item, (paint: typeof PAINTS.red) => SVGElement[]>} */
const ITEM_PARTS = {
  dragon: ({ light, base }) => [
    path("M17 19C15 12 11 6 3 5q3 4 1 8 4 0 4 4 4-1 5 4Z", light),
    path("M19 7 18 2l5 3q3 0 4 2l4 2-1 3-6 .5c3 5 3 10-1 13l1 4.5h-5v-3h-4l-1 3h-4l1-4c-5 0-8-2-9-7 3 3 6 3 9 1 3-2 7 0 8-4 .5-3-1-6 0-9Z", base),
    oval(24, 8.2, 1, 1, CREAM, UNLINED),
  ],
  onion: ({ base }) => [
    path("M16 10 12 2M16 10V1.5M16 10l4.5-7", "none", { stroke: "#3d7d2c", "stroke-width": 2 }),
    path("M14 8c-1 5-10 5-10 12 0 5 5 8 12 8s12-3 12-8c0-7-9-7-10-12Z", base),
    path("M15 11c-6 7-6 12-2 17M17 11c6 7 6 12 2 17M13 30.5l1-2M16 31v-3M19 30.5l-1-2", "none", { "stroke-width": 1 }),
  ],
  head: ({ light, base }) => [
    path("M8 30q0-4 5-5v-3h6v3q5 1 5 5Z", base),
    oval(16, 13.5, 9, 10.5, light),
    path("M7 13C5 0 27 0 25 13q-3-2-4-5-6 4-14 5Z", base),
    path("M12.5 14v1M19.5 14v1M13 19q3 2.5 6 0"),
  ],
  square: ({ light, base }) => [
    path("M4 4h24v24H4Z", base),
    path("M12 4h8v8h8v8h-8v8h-8v-8H4v-8h8Z", light),
    path("M12 12h8v8h-8Z", CREAM),
  ],
  chair: ({ light, base }) => [
    path("M9 19V6q7-7 14 0v13Z", base),
    path("M13 8v8M19 8v8", "none", { stroke: light, "stroke-width": 2 }),
    path("M7 22v8h3.5v-8M21.5 22v8H25v-8", base),
    path("M8 18h16l3 5H5Z", light),
  ],
};

/** @param {import("./view.js").Item} name */
export const item = (name) => drawing("item", "0 0 32 32", ITEM_PARTS[name](PAINTS[COLOURS[ITEMS.indexOf(name)]]));

export const purse = () =>
  drawing(
    "purse",
    "0 0 24 24",
    path("M9 8 6.5 2.5q3 1.5 5.5 0 2.5 1.5 5.5 0L15 8c9 6 8 14-3 14S0 14 9 8Z", "#c9a26b"),
    path("M8.5 8h7", "none", { "stroke-width": 2.2 }),
    oval(12, 15.5, 3.4, 3.4, "#eef0f2", { "stroke-width": 1 }),
  );

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face 0 for a die that is not yet rolled. */
export const die = (face) =>
  drawing(
    "die",
    "0 0 40 42",
    svg("rect", { x: 2, y: 4, width: 36, height: 36, rx: 8, fill: "#d8c8a4" }),
    svg("rect", { x: 2, y: 1, width: 36, height: 36, rx: 8, fill: CREAM }),
    (PIPS[face - 1] ?? []).map((at) => oval(11 + 9 * (at % 3), 10 + 9 * Math.floor(at / 3), 3.3, 3.3, INK, UNLINED)),
  );

export const honeyPot = () =>
  drawing(
    "pot",
    "0 0 60 64",
    path("M38 16 50 2", "none", { stroke: "#a9743f", "stroke-width": 4 }),
    path("M15 20C0 32 3 54 16 61h28c13-7 16-29 1-41Z", "#c9703e"),
    path("M7.5 44q22 9 45 0", "none", { stroke: CREAM, "stroke-width": 3, "stroke-dasharray": "1 6" }),
    path("M13 13h34q5 4 0 8v7a3 3 0 0 1-6 0v-2q-4-3-7 0v9a3.5 3.5 0 0 1-7 0v-9q-4-4-7 0-6 4-7-5-5-4 0-8Z", HONEY),
    path("M17 17h10", "none", { stroke: CREAM, "stroke-width": 2 }),
  );
