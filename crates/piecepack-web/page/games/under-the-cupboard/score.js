// How the scores are made up, and the last picture of a game.

import { html } from "../../dom.js";
import { capital, named } from "../../wording.js";
import { nimskill } from "./nimskill.js";
import { honeyPot, pawn } from "./pieces.js";
import { nameplate } from "./seats.js";
import { standings } from "./view.js";

/** @typedef {import("./view.js").Scene} Scene */

/** @param {Scene} scene */
export function scores(scene) {
  const sheet = (/** @type {ReturnType<typeof standings>[0]} */ { player, points }) =>
    html(
      "tbody",
      {},
      html("tr", {}, html("th", { scope: "rowgroup" }, nameplate(scene, player.seat), html("small", {}, `${player.cash} cash left`)), html("td", {}, player.score.total)),
      points.map(([worth, reason]) => html("tr", {}, html("th", { scope: "row" }, capital(reason)), html("td", {}, worth))),
    );
  return html(
    "div",
    { class: "uc-scores" },
    html("table", { "aria-label": "Points of each seat" }, standings(scene).map(sheet)),
    html("p", {}, scene.aids.scoring),
  );
}

/** @param {import("./frames.js").Frame} frame */
export function ending({ scene }) {
  const ranked = standings(scene);
  const best = Math.max(1, ranked[0].player.score.total);
  const column = (/** @type {typeof ranked[0]} */ { player, rank }) => {
    const plinth = html("div", { class: "uc-plinth" }, player.score.total);
    plinth.style.setProperty("--share", String(player.score.total / best));
    return html("li", { "data-colour": player.colour }, pawn(player.seat, rank === 1), plinth, nameplate(scene, player.seat));
  };
  return [
    html("div", { class: "uc-farewell" }, nimskill("asleep"), honeyPot(), html("p", {}, named(scene.aids.status, scene.names))),
    html("ol", { class: "uc-row uc-podium", "aria-label": "Final standings" }, ranked.map(column)),
  ];
}
