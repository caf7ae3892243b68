// The review beside a replay: a seat's chances, its mistakes and its luck.

import { Refusal, explain } from "../api.js";
import { byId, html, refill } from "../dom.js";
import { pause } from "../timing.js";
import { named, percent } from "../wording.js";
import { Graph } from "./graph.js";
import { playOn } from "./onward.js";

/** @typedef {import("../schema.js").Review} Review */

/** How many mistakes get a button. The graph marks them all. */
const MOST_LISTED = 3;

/** @param {number} share */
function points(share) {
  const count = Math.round(100 * share);
  return `${count < 0 ? "−" : count > 0 ? "+" : ""}${Math.abs(count)}`;
}

export class Reviewer {
  #panel = byId("review");
  #body = html("div", { class: "findings" });
  #verdict = html("div", { class: "verdict", "aria-live": "polite" });
  #onward = html("button", { type: "button", onclick: () => this.#playOn() }, "Play on from here");
  /** Stands for the review that is being fetched; an answer for any other is late. @type {symbol | null} */
  #asked = null;
  /** @type {{review: Review, graph: Graph} | null} */
  #shown = null;
  #step = 0;
  #opening = false;
  #seats;
  #match;
  #setting;
  #replay;
  #fail;

  /**
   * @param {import("./match.js").Match} match
   * @param {import("./room.js").Setting} setting
   * @param {import("./replay.js").Replay} replay
   * @param {(error: unknown) => void} fail
   */
  constructor(match, setting, replay, fail) {
    this.#match = match;
    this.#setting = setting;
    this.#replay = replay;
    this.#fail = fail;
    const own = match.table.seat ?? 1;
    const options = match.names.map((name, index) => html("option", { value: index + 1, selected: index + 1 === own }, name));
    this.#seats = html("select", { "aria-label": "Whose game", onchange: () => this.#asked && this.#ask() }, options);
  }

  get #seat() {
    return Number(this.#seats.value);
  }

  /** @param {boolean} atOnce Whether to start on the review unasked. */
  open(atOnce) {
    refill(this.#panel, html("header", {}, this.#seats, this.#onward), this.#body);
    this.#panel.hidden = false;
    if (!atOnce) return this.#offer();
    this.#ask();
    this.#panel.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.#asked = null;
    this.#panel.hidden = true;
  }

  /** @param {number} step The steps that have been played in the position on view. */
  follow(step) {
    this.#step = step;
    this.#onward.disabled = step === this.#replay.length;
    if (!this.#shown) return;
    const { review, graph } = this.#shown;
    graph.follow(step);
    const one = review.decisions.find((one) => one.step === step);
    const isMistake = one !== undefined && review.mistakes.includes(one.step);
    this.#verdict.classList.toggle("mistaken", isMistake);
    if (!one) return refill(this.#verdict, html("p", { class: "fine" }, "Pick a decision on the graph. Each is judged by what the seat knew then."));
    /**
     * @param {string} label
     * @param {string} words
     * @param {number} win
     */
    const row = (label, words, win) => html("p", {}, html("strong", {}, label), " ", named(words, this.#match.names), `, for ${percent(win)}.`);
    refill(
      this.#verdict,
      row(isMistake ? "Mistake:" : "Played:", one.words, one.win),
      isMistake && row("Better:", one.best_words, one.best_win),
      html("p", { class: "fine" }, isMistake ? named(one.best_why, this.#match.names) : "Nothing was clearly better."),
    );
  }

  /** @param {string} [trouble] */
  #offer(trouble) {
    this.#asked = null;
    const start = html("button", { type: "button", onclick: () => this.#ask() }, "Review this seat's choices");
    refill(this.#body, trouble && html("p", { class: "complaint", role: "alert" }, trouble), start);
  }

  /** The server judges a few more decisions with each request. */
  async #ask() {
    const asked = (this.#asked = Symbol());
    const bar = html("progress", { "aria-label": "Decisions judged" });
    this.#shown = null;
    refill(this.#body, html("p", { class: "fine", role: "status" }, "Going through the choices…"), bar);
    while (asked === this.#asked) {
      try {
        const answer = await this.#setting.line.json(`/seats/${this.#seat}/review`);
        if (asked !== this.#asked) return;
        if (answer.decisions) return this.#show(answer);
        Object.assign(bar, { max: answer.total, value: answer.done });
      } catch (error) {
        if (error instanceof Refusal && error.status === 429) await pause(error.wait);
        else if (asked === this.#asked) this.#offer(explain(error));
      }
    }
  }

  /** @param {Review} review */
  #show(review) {
    const { decisions, mistakes } = review;
    if (decisions.length === 0) return refill(this.#body, html("p", {}, "This seat had no choice to make."));
    const graph = new Graph(review, this.#replay.length, (step) => this.#replay.seek(step));
    const buttons = mistakes.slice(0, MOST_LISTED).flatMap((step, place) =>
      decisions
        .filter((one) => one.step === step)
        .map(({ win, best_win }) => {
          const cost = points((Math.round(100 * win) - Math.round(100 * best_win)) / 100);
          return html("button", { type: "button", "aria-label": `Mistake ${place + 1}: ${cost} points`, onclick: () => this.#replay.seek(step) }, cost);
        }),
    );
    const count = mistakes.length === 1 ? "1 clear mistake" : `${mistakes.length || "No"} clear mistakes`;
    refill(this.#body, graph.element, html("p", { class: "fine" }, review.summary), html("div", { class: "mistakes" }, html("span", { role: "status" }, count), buttons), this.#verdict);
    this.#shown = { review, graph };
    this.follow(this.#step);
    // The button that asked for this is gone, and the focus with it.
    if (document.activeElement === document.body) graph.element.focus({ preventScroll: true });
  }

  async #playOn() {
    if (this.#opening) return;
    this.#opening = true;
    await playOn(this.#setting, this.#match.table, this.#seat, this.#step).catch(this.#fail);
    this.#opening = false;
  }
}
