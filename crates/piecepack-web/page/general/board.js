// The board of every game that has none of its own. It knows no rule: it shows the server's drawing.

import { html, pressable, refill, svg } from "../dom.js";
import { numeral } from "../pieces.js";
import { capital, named } from "../wording.js";
import { followArrow } from "./arrows.js";
import { Choice } from "./choice.js";
import { drawPiece, icon } from "./faces.js";
import { animate } from "./motion.js";
import { drawAreas, drawBoard } from "./places.js";
import { drawText } from "./text.js";

export { cover } from "./cover.js";

/** @typedef {import("../contract.js").Scene<any, any, any, Drawing>} Scene */
/** @typedef {import("./drawing.js").Drawing} Drawing */

/** @type {import("../pieces.js").Suit[]} */
const SUITS = ["suns", "moons", "crowns", "arms"];

/** @type {Drawing} */
const BLANK = { places: [], whole_tiles: false, picture: null, scores: [], question: null, rule: null, actions: [] };

/** @type {(root: Element, selector: string) => NodeListOf<HTMLElement | SVGElement>} */
const all = (root, selector) => root.querySelectorAll(selector);

class Table {
  #root = html("div", { class: "general" });
  #choice = new Choice([]);
  #drawing = BLANK;
  /** @type {string[]} */
  #names = [];
  /** @type {string | null} */
  #advised = null;
  /** Tells one decision from the next, so that a hint or a new name leaves a half-made choice alone. */
  #decision = "";
  #host;

  /** @param {import("../contract.js").Host} host */
  constructor(host) {
    this.#host = host;
    host.stage.append(this.#root);
    for (const part of [this.#root, host.controls]) {
      part.addEventListener("keydown", (event) => {
        if (event.target instanceof Element && event.target.matches("[data-target], button")) followArrow(event, all(part, "[data-target], button"));
      });
    }
    addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && this.#cancel());
  }

  /** @param {Scene} scene */
  async draw({ aids: drawing, legal, names, advised, told, pace }) {
    const before = this.#drawing.places;
    const decision = JSON.stringify([drawing.places?.map(({ pieces }) => pieces), drawing.actions, legal]);
    const allowed = new Set(legal);
    if (decision !== this.#decision) this.#choice = new Choice(drawing.actions.filter(({ action }) => allowed.has(action)));
    [this.#drawing, this.#names, this.#advised, this.#decision] = [drawing, names, advised, decision];
    this.#paint();
    if (told && pace > 0 && before && drawing.places) await animate(this.#root, before, drawing.places, pace);
  }

  #paint() {
    const { places, picture, actions } = this.#drawing;
    const { first, next, picked } = this.#choice;
    const hinted = actions.find(({ action }) => action === this.#advised)?.targets ?? [];
    /** @type {(index: number) => import("./places.js").Part} */
    const partOf = (index) => {
      const [isNext, isPicked] = [next.has(index), picked.includes(index)];
      const state = isNext ? (picked.length > 0 ? "next" : "offered") : isPicked ? "picked" : "";
      // Tab visits only the way on. A click or an arrow key can also start again from another place.
      const button = { ...pressable("", () => this.#pick(index)), tabindex: isNext ? 0 : -1, "aria-pressed": String(isPicked) };
      return { state, hinted: hinted.includes(index), attributes: state || first.has(index) ? button : {} };
    };
    refill(this.#root, places ? [drawBoard(places, partOf, this.#drawing.whole_tiles), drawAreas(places, partOf, this.#names)] : drawText(picture ?? [], "The position"));
    refill(this.#host.controls, this.#controls());
  }

  #controls() {
    const { picked, next, begun, groups } = this.#choice;
    const path = picked.map((index) => this.#drawing.places?.[index].label).join(", ");
    const lead = path ? `From ${path}:` : "";
    const task = next.size === 0 ? "" : path ? "pick a marked place." : "Pick one of the framed places.";
    const buttons = groups.map((group) => this.#button(group));
    return [
      (lead || task) && html("p", { class: "general-lead", role: "status" }, named(`${lead} ${task}`.trim(), this.#names)),
      buttons.length > 0 && html("div", { class: "general-buttons" }, buttons),
      begun && html("button", { type: "button", class: "quiet", "aria-keyshortcuts": "Escape", onclick: () => this.#cancel() }, "Cancel"),
    ].filter(Boolean);
  }

  /** @param {{stem: string, offers: import("./drawing.js").Offer[]}} group */
  #button({ stem, offers }) {
    const isHinted = offers.some(({ action }) => action === this.#advised);
    const star = isHinted && html("span", { role: "img", "aria-label": "Hinted:" }, "★");
    const attributes = { type: "button", class: isHinted && "hinted" };
    if (offers.length > 1) return html("button", { ...attributes, onclick: () => this.#narrow(stem) }, star, `${capital(stem)} …`);
    const [{ action, meaning }] = offers;
    const text = html("span", {}, capital(action), meaning !== "" && html("small", {}, named(meaning, this.#names)));
    return html("button", { ...attributes, "data-action": action, onclick: () => this.#play(action) }, star, text);
  }

  /** @param {string} action */
  #play(action) {
    this.#choice.cancel();
    this.#host.play(action);
  }

  /** @param {number} place */
  #pick(place) {
    const action = this.#choice.pick(place);
    if (action !== null) return this.#play(action);
    this.#repaint(this.#choice.picked.length > 0 ? ".next" : `[data-place="${place}"]`);
  }

  /** @param {string} stem */
  #narrow(stem) {
    this.#choice.stem = stem;
    this.#repaint(".next");
  }

  #cancel() {
    const { begun, picked } = this.#choice;
    if (!begun) return;
    this.#choice.cancel();
    this.#repaint(`[data-place="${picked[0]}"]`);
  }

  /** @param {string} selector The place to which the keyboard's focus goes. Failing that, it goes to the first button. */
  #repaint(selector) {
    const byKeys = document.activeElement?.matches(":focus-visible");
    this.#paint();
    if (byKeys) (all(this.#root, `${selector} [data-target]`)[0] ?? all(this.#host.controls, "button")[0])?.focus();
  }
}

/** @param {import("../contract.js").Host} host */
export function mount(host) {
  const table = new Table(host);
  return table.draw.bind(table);
}

/** @param {Scene} scene */
export function rule({ aids }) {
  return { title: "Now", text: aids.rule || (aids.question ?? "You have nothing to decide.") };
}

/** @param {Scene} scene */
export function scores({ aids }) {
  return drawText(aids.scores, "The scores");
}

/** A piecepack has four pawns, so a later seat gets its number. @param {number} seat */
export function marker(seat) {
  const suit = SUITS.at(seat - 1);
  return icon(suit ? drawPiece({ kind: "pawn", suit }) : svg("g", {}, svg("circle", { class: "tag", r: 20 }), numeral(seat, "seat-number")));
}
