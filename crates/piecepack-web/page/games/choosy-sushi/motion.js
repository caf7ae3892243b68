// Showing a step. The new position is already drawn, and each piece is flown in from where it was.

import { svg } from "../../dom.js";
import { standing } from "./belt.js";
import { translate } from "./layout.js";
import { at, pip, suitSide, valueSide } from "./pieces.js";
import { SUITS, coinOf, step } from "./view.js";

/** @typedef {import("./layout.js").Point} Point */
/** @typedef {import("./view.js").View} View */

/** @type {(point: Point, more?: string) => Keyframe} */
const frame = ({ x, y }, more = "") => ({ transform: `translate(${x}px, ${y}px) ${more}` });

/**
 * The squares from one to another, by the short way round.
 * @param {View} view
 * @param {number} from
 * @param {number} to
 */
function route(view, from, to) {
  const ahead = step(view, to, -from);
  const by = ahead > view.squares / 2 ? ahead - view.squares : ahead;
  return Array.from({ length: Math.abs(by) + 1 }, (_, far) => step(view, from, far * Math.sign(by)));
}

/**
 * @param {{root: Element, effects: Element}} drawing `effects` is the layer for what comes and goes.
 * @param {import("./layout.js").Layout} layout
 * @param {{view: View, previewed: boolean}} before What was on show.
 * @param {import("./view.js").Scene} scene
 */
export async function animate({ root, effects }, layout, before, { view, told, pace }) {
  if (!told || pace <= 0) return;
  const { event } = told;
  /** @type {Animation[]} */
  const running = [];
  /** @type {(what: string | Element, frames: Keyframe[]) => void} */
  const play = (what, frames) => {
    const element = typeof what === "string" ? root.querySelector(what) : what;
    if (element) running.push(element.animate(frames, { duration: pace, easing: "ease-in-out" }));
  };
  /** @type {(points: Point[], from: number, to: number) => Point[]} */
  const way = (points, from, to) => (event.kind === "repair" ? [from, to] : route(view, from, to)).map((square) => points[square]);

  for (const { id, square } of view.dishes) {
    const from = before.view.dishes.find((dish) => dish.id === id)?.square ?? square;
    if (from !== square) play(`[data-dish="${id}"]`, way(layout.squares, from, square).map((point) => frame(point)));
  }
  for (const { seat, waiter } of view.seats) {
    const from = before.view.seats[seat - 1].waiter;
    if (from === null || waiter === null || from === waiter) continue;
    const passed = way(layout.places, from, waiter).slice(1, -1);
    const points = [standing(layout, before.view, seat), ...passed, standing(layout, view, seat)];
    play(`[data-waiter="${seat}"]`, points.map((point) => frame(point)));
  }

  switch (event.kind) {
    case "repair":
      if (before.previewed) break;
      for (const [from, to] of [[event.corner, event.tile], [event.tile, event.corner]]) {
        const [start, end] = [layout.tiles[from], layout.tiles[to]];
        const turn = Math.atan2(Math.sin(start.angle - end.angle), Math.cos(start.angle - end.angle));
        const tile = root.querySelector(`[data-tile="${to}"]`);
        // A tile in flight passes over the others.
        tile?.parentNode?.append(tile);
        if (tile) play(tile, [frame(start, `rotate(${end.angle + turn}rad)`), frame(end, `rotate(${end.angle}rad)`)]);
      }
      break;
    case "roll":
    case "roll_off":
    case "deliver":
      play("[data-die]", [
        { transform: "translate(-34px, -26px) rotate(-400deg) scale(.5)", opacity: 0 },
        { transform: "translate(4px, 3px) rotate(14deg) scale(1.15)", opacity: 1, offset: 0.55 },
        { transform: "none", offset: 0.75 },
      ]);
      break;
    case "start":
      play(`[data-waiter="${event.seat}"] > g`, [{ translate: "0 -40px", opacity: 0 }, { translate: "0 0", opacity: 1 }]);
      break;
    case "deal":
    case "return":
      play(`.dish[data-square="${event.square}"] > g`, [{ transform: "scale(0, 1.4)" }, { transform: "none" }]);
      break;
    case "look":
    case "pick": {
      const face = event.value === null ? suitSide(event.suit) : valueSide(event.suit, event.value);
      const eye = event.kind === "look" && at(-12, -12, svg("g", { transform: "scale(1.5)" }, pip(SUITS[event.seat - 1], false)));
      const lifted = svg("g", { opacity: 0 }, face, eye);
      effects.replaceChildren(svg("g", { transform: translate(layout.squares[event.square]) }, lifted));
      const raised = { transform: "scale(1.9)", opacity: 1 };
      const end = { transform: event.kept ? "scale(2.6)" : "scale(1)", opacity: 0 };
      play(lifted, [{ transform: "scale(1)", opacity: 1 }, { ...raised, offset: 0.2 }, { ...raised, offset: 0.85 }, end]);
      if (event.kept && event.value !== null) {
        const hidden = { transform: "scale(0)" };
        play(`[data-served="${coinOf(event.suit, event.value)}"]`, [hidden, { ...hidden, offset: 0.5 }, { transform: "none" }]);
      }
      break;
    }
  }
  await Promise.allSettled(running.map(({ finished }) => finished));
}
