// The news in a few lines. Results stay, and the steps that led to a result give way to it.

import { contents, counted, list } from "./wording.js";

/** @typedef {import("../../contract.js").Line} Line */
/** @typedef {import("./view.js").Fact} Fact */

/** The board shows who laid out what, so the news only counts: the noun, and what was done to it. */
const PLACINGS = { tile_flipped: ["tile", "turned blue"], pawn_placed: ["pawn", "placed"], elephant_placed: ["elephant", "placed"] };

class Digest {
  /** @type {Line[]} */
  results = [];
  /** What has happened since the last result, by seat and kind. @type {Map<string, Line & {count: number}>} */
  details = new Map();
  /** The step at which the Guest came in, if that is among the news. @type {number | null} */
  #entered = null;
  /** How many results belong to rounds that are over. */
  #settled = 0;
  /** @type {Map<number, string[]>} */
  #prizes = new Map();
  #viewer;

  /** @param {number | null} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  /** @type {(seat: number, words: string) => Line} */
  #line(seat, words) {
    return { seat, text: `${seat === this.#viewer ? "You" : `Seat ${seat}`} ${words}.` };
  }

  /** @param {Line} line */
  #result(line) {
    this.details.clear();
    this.results.push(line);
  }

  /** @type {(key: string, line: (count: number) => Line) => void} */
  #count(key, line) {
    const count = (this.details.get(key)?.count ?? 0) + 1;
    this.details.delete(key);
    this.details.set(key, { ...line(count), count });
  }

  /** @type {(kind: string, seat: number, words: (count: number) => string) => void} */
  #detail(kind, seat, words) {
    this.#count(`${kind} ${seat}`, (count) => this.#line(seat, words(count)));
  }

  /** Who has won which items, since this was last asked. */
  takePrizes() {
    const lines = [...this.#prizes].map(([seat, items]) => this.#line(seat, `won the ${list(items)}`));
    this.#prizes.clear();
    return lines;
  }

  /**
   * @param {Fact} fact
   * @param {number} index Its step's.
   */
  add(fact, index) {
    switch (fact.kind) {
      case "stacked":
        return this.#detail(fact.kind, fact.seat, (count) => (fact.seat === this.#viewer && count === 1 ? `put the ${fact.disc} on stack ${fact.stack}` : "divided the honey"));
      case "tile_flipped":
      case "pawn_placed":
      case "elephant_placed": {
        const [noun, done] = PLACINGS[fact.kind];
        return this.#count(fact.kind, (count) => ({ seat: null, text: `${counted(count, noun)} ${count === 1 ? "was" : "were"} ${done}.` }));
      }
      case "bid":
        return this.#detail("bid", fact.seat, () => `bid ${fact.amount}`);
      case "passed":
        return this.#detail("bid", fact.seat, () => "passed");
      case "sold":
        return this.#result(this.#line(fact.seat, `bought stack ${fact.stack} for ${fact.price}`));
      case "unsold":
        return this.#result({ seat: null, text: `Nobody bought stack ${fact.stack}.` });
      case "shown":
        return this.details.clear();
      case "spent":
        return this.#detail("spent", fact.seat, () => `spent the ${fact.disc}`);
      case "shield_flipped":
        return this.#detail(fact.kind, fact.seat, (count) => `flipped ${counted(count, "shield")}`);
      case "admitted":
        return this.#result(this.#line(fact.seat, "became the Guest"));
      case "started":
        this.#entered = index;
        return this.details.clear();
      case "moved":
        return this.#detail(fact.kind, fact.seat, () => `went to ${fact.to}`);
      case "item_taken":
        if (fact.from !== fact.seat) this.#prizes.set(fact.seat, [...(this.#prizes.get(fact.seat) ?? []), fact.item]);
        return;
      case "left":
      case "expelled": {
        const was = fact.seat === this.#viewer ? "were" : "was";
        const line = this.#line(fact.seat, `${fact.kind === "left" ? "left with" : `${was} expelled, and lost`} ${contents(fact.stash)}`);
        // The end of a visit says all that matters of its round.
        this.results = this.results.slice(0, this.#settled);
        this.#result(this.#entered === null ? line : { ...line, again: [this.#entered, index + 1] });
        this.#settled = this.results.push(...this.takePrizes());
        return;
      }
      case "income_paid":
        return this.#result({ seat: null, text: `Everyone was paid ${fact.amount}.` });
    }
  }
}

/** @type {NonNullable<import("../../contract.js").Board["digest"]>} */
export function digest(steps, viewer) {
  const news = new Digest(viewer);
  for (const [index, { event }] of steps.entries()) {
    for (const fact of event.facts) news.add(fact, index);
  }
  return [...news.results, ...news.details.values(), ...news.takePrizes()];
}
