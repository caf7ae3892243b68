// The round, and how far it has got.

import { html } from "../../dom.js";
import { cube, disc, shield } from "./pieces.js";
import { picture } from "./target.js";

const STOPS = [
  { room: "auction", title: "Auction", art: () => disc(null) },
  { room: "cupboard", title: "Nimskill", art: () => shield(null) },
  { room: "mousehole", title: "Mousehole", art: () => cube("green") },
];

/** @param {import("./frames.js").Frame} frame */
export function track({ scene: { view, aids }, room }) {
  const rounds = Array.from({ length: aids.rounds }, (_, index) => index + 1);
  const when = (/** @type {number} */ round) => (round < view.round || room === "end" ? "past" : round === view.round ? "now" : "later");
  return html(
    "div",
    { class: "uc-track" },
    html(
      "div",
      { class: "uc-rounds", ...picture(`Round ${view.round} of ${aids.rounds}`) },
      "Round",
      rounds.map((round) => html("b", { "data-when": when(round) }, round)),
    ),
    html(
      "ol",
      { class: "uc-stops", "aria-label": "Phases of a round" },
      STOPS.map((stop) => html("li", { "aria-current": stop.room === room && "step" }, stop.art(), html("span", {}, stop.title))),
    ),
  );
}
