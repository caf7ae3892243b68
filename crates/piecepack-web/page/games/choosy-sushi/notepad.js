// The notepad: where each coin is, as far as the viewer knows.

import { html } from "../../dom.js";
import { jotting } from "./belt.js";
import { blossom, emblem, icon, suitSide } from "./pieces.js";
import { marker } from "./trays.js";
import { SUITS, coinOf, findCoin, needsOf } from "./view.js";

/** @param {import("./view.js").Scene} scene */
export function drawNotepad(scene) {
  const { view, names } = scene;
  /** @type {(text: string) => HTMLElement} */
  const spoken = (text) => html("span", { class: "unseen" }, text);
  /** @param {string} coin */
  const cell = (coin) => {
    const holder = view.seats.find(({ tray }) => tray.includes(coin))?.seat;
    if (holder) return html("td", {}, marker(holder), spoken(`on the tray of ${names[holder - 1]}`));
    const needed = needsOf(scene).includes(coin);
    const square = findCoin(scene, coin)?.square;
    return html("td", { class: needed ? "needed" : null }, square ?? (needed ? "?" : spoken("not seen")), needed && spoken(", needed"));
  };
  const { values } = scene.aids;
  const rows = SUITS.map((suit) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, icon(12, emblem(suit)), spoken(suit)),
      values.map((value) => cell(coinOf(suit, value))),
    ),
  );
  return html(
    "div",
    { class: "notepad" },
    html(
      "table",
      {},
      html("caption", {}, html("b", {}, "Notepad"), " the square of each dish"),
      html("thead", {}, html("tr", {}, html("th", { scope: "col" }, spoken("Suit")), values.map((value) => html("th", { scope: "col" }, value)))),
      html("tbody", {}, rows),
    ),
    html(
      "p",
      { class: "legend" },
      html("span", {}, icon(11, jotting(3, false)), "value seen"),
      scene.seat !== null && html("span", {}, icon(25, blossom(), suitSide(SUITS[scene.seat - 1])), "you need it"),
    ),
  );
}
