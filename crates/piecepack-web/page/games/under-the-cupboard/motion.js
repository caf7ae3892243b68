// Moves a freshly drawn frame in from the one before it.

import { cube, elephant } from "./pieces.js";
import { SIDE, placeOf } from "./view.js";

/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {{discs: Map<string, {element: Element, box: DOMRect}>, will: string | undefined}} Layout */

const DROP = [{ transform: "translateY(-60%) scale(1.4)", opacity: 0 }, { transform: "none", opacity: 1 }];
const POP = [{ transform: "scale(0.4)" }, { transform: "scale(1.2)", offset: 0.6 }, { transform: "none" }];
const TURN = [{ transform: "scaleX(0)" }, { transform: "none" }];
const TUMBLE = [{ transform: "translate(-40%, -60%) rotate(-400deg)" }, { transform: "translateY(10%) rotate(14deg)", offset: 0.7 }, { transform: "none" }];
const FLINCH = [0, -4, 3, -1, 0].map((angle) => ({ transform: `rotate(${angle}deg)` }));

/**
 * Where things are. A disc may be drawn twice, and the first, on the table, is the one that moves.
 * @param {HTMLElement} root
 * @returns {Layout}
 */
export function layoutOf(root) {
  /** @type {Layout["discs"]} */
  const discs = new Map();
  for (const element of [...root.querySelectorAll("[data-disc]")].reverse()) {
    discs.set(String(element.getAttribute("data-disc")), { element, box: element.getBoundingClientRect() });
  }
  return { discs, will: /** @type {HTMLElement | null} */ (root.querySelector(".uc-level"))?.style.width };
}

/** The transform that lays what is at `to` over `from`. @type {(from: DOMRect, to: DOMRect, scale?: number) => string} */
function back(from, to, scale = from.width / to.width) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * The Guest's way to its tile, which goes off one edge and in at the other if the die counts so.
 * @type {(from: string, to: string, dice: number[], pitch: number) => Keyframe[]}
 */
function walk(from, to, dice, pitch) {
  const [start, end] = [placeOf(from), placeOf(to)];
  const axis = start[0] === end[0] ? 1 : 0;
  const gap = end[axis] - start[axis];
  if (dice[0] === 6 || dice.includes(Math.abs(gap))) {
    const [x, y] = [0, 1].map((index) => (start[index] - end[index]) * pitch);
    return [`translate(${x}px, ${y}px)`, `translate(${x / 2}px, ${y / 2 - pitch / 3}px) scale(1.2)`, "none"].map((transform) => ({ transform }));
  }
  const [exit, entry] = gap > 0 ? [-0.6, SIDE - 0.4] : [SIDE - 0.4, -0.6];
  const [out, home] = [Math.abs(exit - start[axis]), Math.abs(entry - end[axis])];
  const offset = out / (out + home);
  const at = (/** @type {number} */ line) => `translate${axis === 0 ? "X" : "Y"}(${(line - end[axis]) * pitch}px)`;
  return [
    { transform: at(start[axis]), opacity: 1 },
    { transform: at(exit), opacity: 0.3, offset },
    { transform: at(entry), opacity: 0.3, offset },
    { transform: at(end[axis]), opacity: 1 },
  ];
}

/**
 * @param {HTMLElement} root Holds the frame, already drawn.
 * @param {Frame} frame
 * @param {Layout} before
 * @param {number} duration
 */
export function animate(root, frame, before, duration) {
  const find = (/** @type {string} */ selector) => root.querySelector(selector);
  /** @type {(element: Element | null | undefined, keyframes: Keyframe[], from?: number, to?: number) => Animation | undefined} */
  const run = (element, keyframes, from = 0, to = 0.85) =>
    element?.animate(keyframes, { delay: from * duration, duration: (to - from) * duration, easing: "ease-in-out", fill: "backwards" });
  /** @type {(element: Element | null | undefined, source: DOMRect | undefined, from?: number) => void} */
  const arrive = (element, source, from = 0) => {
    if (element && source) run(element, [{ transform: back(source, element.getBoundingClientRect(), 1.5) }, { transform: "none" }], from, 1);
  };
  /** Sends `art`, which the frame no longer holds, from the Guest's tile to its heap in the stash. @type {(art: SVGElement, heap: string) => void} */
  const stash = (art, heap) => {
    const goal = find(`.uc-stash [data-heap="${heap}"]`);
    if (!goal) return;
    find("[data-guest]")?.prepend(art);
    const flight = run(art, [{ transform: "none" }, { transform: back(goal.getBoundingClientRect(), art.getBoundingClientRect()) }], 0.6, 1);
    flight?.addEventListener("finish", () => art.remove());
  };

  const after = layoutOf(root);
  for (const [value, { element, box }] of after.discs) {
    const was = before.discs.get(value)?.box;
    if (was && (was.x !== box.x || was.y !== box.y)) run(element, [{ transform: back(was, box) }, { transform: "none" }]);
  }
  if (before.will && after.will && before.will !== after.will) {
    run(find(".uc-level"), [{ width: before.will }, { width: after.will }]);
    run(find(".uc-will b"), POP);
    run(find(".uc-post .uc-nimskill"), FLINCH);
  }
  run(find(".uc-banner"), DROP, frame.facts.some(({ kind }) => kind === "rolled") ? 0.25 : 0, 0.4);

  for (const fact of frame.facts) {
    const tile = "cell" in fact ? `[data-cell="${fact.cell}"]` : "";
    switch (fact.kind) {
      case "bid":
      case "passed":
        run(find(`[data-voice="${fact.seat}"]`), POP, 0, 0.5);
        break;
      case "offered":
        run(find("[data-on-sale] .uc-tag"), DROP);
        break;
      case "picked":
      case "shown":
        run(find(`[data-place="${fact.seat}"] .uc-dish .uc-disc`), TURN, 0, 0.5);
        break;
      case "spent": {
        const [spent, pot] = [find(`[data-place="${fact.seat}"] .uc-spent`), find(".uc-post .uc-pot")];
        if (!spent || !pot) break;
        const eaten = back(pot.getBoundingClientRect(), spent.getBoundingClientRect(), 0.5);
        run(spent, [{ transform: "none", opacity: 1 }, { transform: eaten, opacity: 1, offset: 0.8 }, { transform: eaten, opacity: 0 }]);
        break;
      }
      case "declared":
        run(find(`[data-place="${fact.seat}"] .uc-flipped`), DROP, 0, 0.5);
        break;
      case "shield_flipped": {
        const index = frame.traces.spent[fact.seat]?.shields.length;
        run(find(`[data-place="${fact.seat}"] .uc-flipped > :nth-child(${index})`), [...TURN.slice(0, 1), { transform: "scale(2.4)" }, { transform: "none" }]);
        run(find(`[data-shields="${fact.shield}"]`), POP);
        break;
      }
      case "tile_flipped":
        run(find(tile), [{ transform: "none", backgroundColor: "#dd8272" }, { transform: "scaleX(0)", backgroundColor: "#dd8272" }, { transform: "none" }]);
        break;
      case "nectar_drawn":
        run(find(`${tile} .uc-cube`), DROP);
        break;
      case "pawn_placed":
        run(find(`${tile} .uc-pawn`), DROP);
        break;
      case "elephant_placed":
        run(find(`${tile} .uc-elephant`), DROP);
        break;
      case "started":
        run(find(`${tile} .uc-pawn`), POP);
        break;
      case "rolled":
        for (const die of root.querySelectorAll(".uc-die")) run(die, TUMBLE, 0, frame.banner ? 0.25 : 0.7);
        break;
      case "moved": {
        const [first, second] = [...root.querySelectorAll(".uc-tile")].map((element) => element.getBoundingClientRect().x);
        run(find("[data-guest] .uc-pawn"), walk(fact.from, fact.to, frame.traces.dice ?? [6, 6], second - first), 0, 0.6);
        break;
      }
      case "cube_stashed":
        stash(cube(fact.colour), fact.colour);
        break;
      case "elephant_stashed":
        stash(elephant(), "elephant");
        break;
      case "item_taken":
        arrive(find(`[data-seat="${fact.seat}"] [data-item="${fact.item}"]`), find("[data-guest]")?.getBoundingClientRect(), 0.5);
        break;
    }
  }
}
