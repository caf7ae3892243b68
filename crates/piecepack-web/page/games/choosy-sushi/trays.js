// Each seat's tray and order, and the scores that they make.

import { html } from "../../dom.js";
import { nameTag } from "../../names.js";
import { icon, pawn, pip, valueSide } from "./pieces.js";
import { SUITS, dishName, findCoin, readCoin } from "./view.js";

/** @typedef {import("./view.js").Scene} Scene */
/** @typedef {import("./view.js").Seat} Seat */

/** @type {(seat: number) => SVGElement} */
export const marker = (seat) => icon(20, pawn(SUITS[seat - 1]));

/** `1–4, 9`. @param {number[]} squares */
function ranges(squares) {
  const numbers = squares.toSorted((a, b) => a - b);
  const starts = numbers.filter((number) => !numbers.includes(number - 1));
  const ends = numbers.filter((number) => !numbers.includes(number + 1));
  return starts.map((start, i) => (start === ends[i] ? start : `${start}–${ends[i]}`)).join(", ");
}

/**
 * The places of a tray. Where the order is known, a dish that is still to come shows faintly.
 * @param {Scene} scene
 * @param {Seat} seat
 * @param {boolean} captioned
 */
function slots(scene, { tray, order, needs }, captioned) {
  const coins = order ?? tray;
  const items = Array.from({ length: scene.aids.order_size }, (_, i) => {
    const coin = coins.at(i);
    if (!coin) return html("li", { class: "slot empty", "aria-hidden": "true" });
    const { suit, value } = readCoin(coin);
    const served = tray.includes(coin);
    const square = findCoin(scene, coin)?.square;
    const whereabouts = served ? "on tray" : square !== undefined ? `at ${square}` : needs?.includes(coin) ? "to find" : "later";
    const picture = icon(20, valueSide(suit, value));
    if (served) picture.dataset.served = coin;
    const label = `${dishName(suit, value)}, ${whereabouts}`;
    return html(
      "li",
      { class: `slot ${served ? "served" : "wanted"}${square === undefined ? "" : " found"}`, title: label },
      picture,
      html("span", { class: "unseen" }, label),
      captioned && html("span", { class: "caption", "aria-hidden": "true" }, html("b", {}, coin), html("span", {}, whereabouts)),
    );
  });
  return html("ul", { class: "slots" }, items);
}

/** The viewer's own order. @type {(scene: Scene, seat: Seat) => HTMLElement} */
export function drawOrder(scene, seat) {
  const easy = scene.view.variant === "easy";
  return html(
    "div",
    { class: "tray own" },
    html(
      "p",
      { class: "heading" },
      marker(seat.seat),
      html("b", {}, easy ? "Your order, in turn" : "Your secret order"),
      html("span", { class: "count" }, `${seat.tray.length}/${scene.aids.order_size}`),
    ),
    slots(scene, seat, true),
  );
}

/** Another seat's tray, and the squares that it has shown an interest in. @type {(scene: Scene, seat: Seat) => HTMLElement} */
export function drawTray(scene, seat) {
  const { view, names } = scene;
  /** @type {(by: "looked_at_by" | "refused_by", verb: string) => HTMLElement | false} */
  const note = (by, verb) => {
    const squares = view.dishes.filter((dish) => dish[by].includes(seat.seat)).map(({ square }) => square);
    const mark = icon(7, pip(seat.suit, by === "refused_by"));
    return squares.length > 0 && html("span", {}, mark, `${verb} ${ranges(squares)} `);
  };
  const notes = [note("looked_at_by", "looked at"), note("refused_by", "refused")];
  return html(
    "div",
    { class: "tray" },
    html("p", { class: "heading" }, marker(seat.seat), html("b", {}, nameTag(names[seat.seat - 1], names))),
    slots(scene, seat, false),
    notes.some(Boolean) && html("p", { class: "interests" }, notes),
  );
}

/** @param {Scene} scene */
export function scores(scene) {
  const { view, names } = scene;
  const winner = view.phase.name === "over" ? view.phase.winner : null;
  const rows = view.seats.map((seat) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, marker(seat.seat), names[seat.seat - 1], seat.seat === winner && html("em", {}, "delivered")),
      html("td", {}, slots(scene, seat, false)),
      html("td", { class: "points" }, seat.tray.length),
    ),
  );
  const headings = ["Waiter", "Tray", "Score"].map((heading) => html("th", { scope: "col" }, heading));
  return html(
    "div",
    { class: "sushi-scores" },
    html("table", {}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, rows)),
    html("p", {}, scene.aids.scoring),
  );
}
