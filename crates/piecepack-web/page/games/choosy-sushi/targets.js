// The lit things on the belt, which take clicks and keys.

import { pressable, svg } from "../../dom.js";
import { TILE, distance, pose, through } from "./layout.js";
import { at, numeral } from "./pieces.js";

/** @typedef {import("./decision.js").Target} Target */
/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./layout.js").Point} Point */

/** How far from the nearest square or tile a click still counts. */
const REACH = 44;
/** Targets fewer pixels apart than this are too close for one press to decide. */
const CROWDED = 28;

/**
 * The target's shape, grown by `margin`. A line with round ends makes a disc of one square, and a band of several.
 * @param {Layout} layout
 * @param {Target} target
 * @param {string} className
 * @param {number} margin
 */
function outline(layout, { on, at: numbers }, className, margin) {
  if (on === "tiles") {
    const side = 72 + 2 * margin;
    const square = { x: -side / 2, y: -side / 2, width: side, height: side, rx: 5 + margin };
    return svg("rect", { class: className, ...square, transform: pose(layout.tiles[numbers[0]]) });
  }
  const points = numbers.map((number) => layout[on][number]);
  const r = (on === "squares" ? 20 : layout.ring ? 16.5 : 14.5) + margin;
  if (points.length === 1) return svg("circle", { class: className, cx: points[0].x, cy: points[0].y, r });
  return svg("path", { class: `${className} long`, d: through(points), "stroke-width": 2 * r });
}

/**
 * Each target is a button that lies under the pieces, so that its light does not hide them.
 * @param {Layout} layout
 * @param {Target[]} targets
 * @param {(target: Target) => void} choose
 */
export function drawTargets(layout, targets, choose) {
  return targets.map((target) => {
    const { key, label, advised, chosen, on } = target;
    const attributes = {
      ...pressable(advised ? `${label} (hint)` : label, () => choose(target)),
      // The belt as a whole takes the pointer, and finds the nearest target. This is for assistive tools.
      onclick: (/** @type {MouseEvent} */ event) => {
        if (event.detail > 0) return;
        event.stopPropagation();
        choose(target);
      },
      class: `target on-${on}${chosen ? " chosen" : ""}${advised ? " advised" : ""}`,
      "data-key": key,
    };
    const layers = [outline(layout, target, "focus", 6), outline(layout, target, "rim", 1.5), outline(layout, target, "glow", 0)];
    return svg("g", attributes, layers);
  });
}

/** How far a slide to each target goes, in place of its square's number. @type {(layout: Layout, targets: Target[]) => SVGElement[]} */
export const drawDistances = (layout, targets) =>
  targets.flatMap(({ at: [square], note }) => {
    if (!note) return [];
    const { x, y } = layout.squares[square];
    return at(x, y, svg("circle", { class: "sign", r: 14 }), numeral(note, "distance"));
  });

/** Where a hint's flag stands. @type {(layout: Layout, target: Target) => Point} */
const footOf = (layout, { on, at: numbers }) => layout[on][numbers[numbers.length >> 1]];

/** The flag that points out the target of a hint. @type {(layout: Layout, targets: Target[]) => SVGElement[]} */
export const drawFlags = (layout, targets) =>
  targets.flatMap((target) => {
    if (!target.advised) return [];
    const { x, y } = footOf(layout, target);
    const flag = svg("path", { class: "flag", d: "M0 0-7-8H-18q-6 0-6-6V-24q0-6 6-6H18q6 0 6 6V-14q0 6-6 6H7Z" });
    return at(x, y - 12, flag, at(0, -19, numeral("Hint", "hint")));
  });

/** The target whose flag is at `point`. @type {(layout: Layout, targets: Target[], point: Point) => Target | undefined} */
export const flagged = (layout, targets, point) =>
  targets.find((target) => {
    const { x, y } = footOf(layout, target);
    return target.advised && Math.abs(point.x - x) <= 26 && Math.abs(point.y - (y - 30)) <= 14;
  });

/** @type {(layout: Layout, targets: Target[], target: Target, scale: number) => boolean} */
export const isCrowded = (layout, targets, target, scale) =>
  targets.some((other) => other !== target && scale * distance(footOf(layout, other), footOf(layout, target)) < CROWDED);

/**
 * The target that a click at `point` means: that of the nearest square or tile, if it has one. A dish
 * stands for the place beside it, and the other way about.
 * @param {Layout} layout
 * @param {Target[]} targets
 * @param {Point} point
 */
export function nearest(layout, targets, point) {
  const gaps =
    targets[0]?.on === "tiles"
      ? layout.tiles.map((tile) => distance(point, tile) - TILE / 8)
      : layout.squares.map((square, number) => Math.min(distance(point, square), distance(point, layout.places[number])));
  const least = Math.min(...gaps);
  return least <= REACH ? targets.find(({ at: numbers }) => numbers.includes(gaps.indexOf(least))) : undefined;
}
