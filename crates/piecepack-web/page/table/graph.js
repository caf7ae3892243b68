// A seat's chance of winning over a game, as a graph that picks a decision.

import { html, svg } from "../dom.js";
import { percent } from "../wording.js";

const [WIDTH, HEIGHT] = [320, 96];
/** The plot's edges. The labels lie outside them. */
const [LEFT, RIGHT, TOP, BOTTOM] = [34, WIDTH - 9, 9, HEIGHT - 9];
/** How far from a mistake's mark a click still picks it. */
const REACH = 9;

export class Graph {
  #cursor = svg("line", { class: "cursor", y1: TOP, y2: BOTTOM });
  /** The index of the latest decision at the step on view, or -1. */
  #at = -1;
  #step = 0;
  #review;
  #length;
  #pick;

  /**
   * @param {import("../schema.js").Review} review It has a decision.
   * @param {number} length The steps in the game.
   * @param {(step: number) => void} pick
   */
  constructor(review, length, pick) {
    this.#review = review;
    this.#length = length;
    this.#pick = pick;
    const { decisions, mistakes, result } = review;
    /** @param {number} chance */
    const y = (chance) => BOTTOM - chance * (BOTTOM - TOP);
    const stairs = decisions.map(({ step, win }) => `H${this.#x(step)}V${y(win)}`).join("");
    const line = `M${LEFT} ${y(decisions[0].best_win)}${stairs}H${RIGHT}V${y(result)}`;
    const scale = [0, 0.5, 1].flatMap((chance) => [
      svg("line", { class: "scale", x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance) }),
      svg("text", { x: LEFT - 5, y: y(chance) + 3.5 }, percent(chance)),
    ]);
    const marks = decisions
      .filter(({ step }) => mistakes.includes(step))
      .map(({ step, win }) => svg("circle", { class: "mistake", "data-step": step, cx: this.#x(step), cy: y(win), r: 4.5 }));
    const area = svg("path", { class: "area", d: `${line}V${BOTTOM}H${LEFT}Z` });
    const drawing = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, area, scale, svg("path", { class: "line", d: line }), this.#cursor, marks);
    const range = { "aria-valuemin": 0, "aria-valuemax": decisions.length };
    const handlers = { onclick: this.#click.bind(this), onkeydown: this.#press.bind(this) };
    this.element = html("div", { class: "graph", role: "slider", tabindex: 0, "aria-label": "Chance of winning, by decision", ...range, ...handlers }, drawing);
  }

  /** @param {number} step The steps that have been played. */
  follow(step) {
    const { decisions, mistakes } = this.#review;
    this.#step = step;
    this.#at = decisions.filter((one) => one.step <= step).length - 1;
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, String(this.#x(step)));
    const one = decisions[this.#at];
    const text = one ? `Decision ${this.#at + 1}: ${percent(one.win)}${mistakes.includes(one.step) ? ", a mistake" : ""}` : "Before the first decision";
    this.element.setAttribute("aria-valuenow", String(this.#at + 1));
    this.element.setAttribute("aria-valuetext", text);
  }

  /** @param {number} step */
  #x(step) {
    const first = this.#review.decisions[0].step;
    return LEFT + (Math.max(step - first, 0) / (this.#length - first)) * (RIGHT - LEFT);
  }

  /** @param {MouseEvent} event */
  #click({ clientX }) {
    const { decisions, mistakes } = this.#review;
    const { left, width } = this.element.getBoundingClientRect();
    /** @param {number} step */
    const distance = (step) => Math.abs(this.#x(step) - ((clientX - left) / width) * WIDTH);
    const marked = mistakes.filter((step) => distance(step) <= REACH);
    const steps = marked.length > 0 ? marked : decisions.map(({ step }) => step);
    this.#pick(steps.reduce((nearest, step) => (distance(step) < distance(nearest) ? step : nearest)));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const steps = this.#review.decisions.map(({ step }) => step);
    const mistakes = steps.filter((step) => this.#review.mistakes.includes(step));
    /** @param {number[]} among */
    const next = (among) => among.find((step) => step > this.#step);
    /** @param {number[]} among */
    const previous = (among) => among.filter((step) => step < this.#step).at(-1);
    /** @type {Record<string, number | undefined>} */
    const targets = {
      ArrowRight: next(steps),
      ArrowUp: next(steps),
      ArrowLeft: previous(steps),
      ArrowDown: previous(steps),
      PageUp: next(mistakes),
      PageDown: previous(mistakes),
      Home: steps[0],
      End: steps.at(-1),
    };
    if (!(event.key in targets) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const target = targets[event.key];
    if (target !== undefined) this.#pick(target);
  }
}
