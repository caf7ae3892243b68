// How the scores are made up, and the last picture of a game.

import { html } from "../../dom.js";
import { nimskill } from "./nimskill.js";
import { honeyPot, pawn } from "./pieces.js";
import { scoring } from "./rule.js";
import { nameplate } from "./seats.js";
import { cubesIn, standings } from "./view.js";
import { counted, list, verdict } from "./wording.js";

/** @typedef {import("./view.js").Scene} Scene */

/**
 * The points for each kind of thing that a seat has, with the reason.
 * @type {(rules: import("./view.js").Rules, player: import("./view.js").Player) => [string, number][]}
 */
function entries({ points, combos }, { colour, hand, items, winnings, score }) {
  const own = winnings.nectar[colour];
  const others = cubesIn(winnings) - own;
  /** @type {[number, string, number][]} */
  const kinds = [
    [own, `${counted(own, `${colour} cube`)} at ${points.nectar * points.own_nectar_factor}`, score.own_nectar],
    [others, `${counted(others, own > 0 ? "other cube" : "cube")} at ${points.nectar}`, score.nectar],
    [winnings.elephants, `${counted(winnings.elephants, "elephant")} at ${points.elephant}`, score.elephants],
    [hand.length, `Honey in hand: ${list([...hand].reverse())}${points.honey === 1 ? "" : `, times ${points.honey}`}`, score.honey],
    [items.length, `${counted(items.length, "magic item")} at ${points.item}: ${list(items)}`, score.items],
  ];
  for (const combo of combos) {
    if (combo.items.every((item) => items.includes(item))) kinds.push([1, `${combo.name}, for the ${list(combo.items)}`, combo.bonus]);
  }
  return kinds.filter(([count]) => count > 0).map(([, reason, worth]) => [reason, worth]);
}

/** @param {Scene} scene */
export function scores(scene) {
  const sheet = (/** @type {{player: import("./view.js").Player}} */ { player }) =>
    html(
      "tbody",
      {},
      html("tr", {}, html("th", { scope: "rowgroup" }, nameplate(scene, player.seat), html("small", {}, `${player.cash} cash left`)), html("td", {}, player.score.total)),
      entries(scene.rules, player).map(([reason, worth]) => html("tr", {}, html("th", { scope: "row" }, reason), html("td", {}, worth))),
    );
  return html(
    "div",
    { class: "uc-scores" },
    html("table", { "aria-label": "Points of each seat" }, standings(scene.view).map(sheet)),
    html("p", {}, scoring(scene.rules)),
  );
}

/** @param {import("./frames.js").Frame} frame */
export function ending({ scene }) {
  const ranked = standings(scene.view);
  const best = Math.max(1, ranked[0].player.score.total);
  const column = (/** @type {typeof ranked[0]} */ { player, rank }) => {
    const plinth = html("div", { class: "uc-plinth" }, player.score.total);
    plinth.style.setProperty("--share", String(player.score.total / best));
    return html("li", { "data-colour": player.colour }, pawn(player.seat, rank === 1), plinth, nameplate(scene, player.seat));
  };
  return [
    html("div", { class: "uc-farewell" }, nimskill("asleep"), honeyPot(), html("p", {}, verdict(scene))),
    html("ol", { class: "uc-row uc-podium", "aria-label": "Final standings" }, ranked.map(column)),
  ];
}
