// Under the cupboard, where honey and shields wear down Nimskill's will.

import { html } from "../../dom.js";
import { doorway, nimskill } from "./nimskill.js";
import { disc, honeyPot, shield } from "./pieces.js";
import { looseDisc, nameplate } from "./seats.js";
import { picture, target } from "./target.js";
import { counted, list } from "./wording.js";

/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {import("./view.js").Scene} Scene */
/** @typedef {import("./view.js").Player} Player */
/** @typedef {import("./target.js").Play} Play */

/** @param {Scene} scene */
function guard({ view: { will, shields }, rules }) {
  const level = html("div", { class: "uc-level" });
  level.style.width = `${(100 * will) / rules.will_power}%`;
  const meter = { role: "meter", "aria-label": "Nimskill's will", "aria-valuemin": 0, "aria-valuemax": rules.will_power, "aria-valuenow": will };
  return html(
    "div",
    { class: "uc-guard" },
    html("div", { class: "uc-post" }, doorway(), nimskill(will === 0 ? "asleep" : 2 * will <= rules.will_power ? "tempted" : "stern"), honeyPot()),
    html(
      "div",
      { class: "uc-plaque" },
      html("div", { class: "uc-will" }, "Nimskill's will", html("span", {}, html("b", {}, will), ` of ${rules.will_power}`)),
      html("div", { class: "uc-gauge", ...meter }, level),
      html("div", { class: "uc-note" }, "Shields face down"),
      html(
        "div",
        { class: "uc-armoury" },
        Object.entries(shields).map(([value, count]) =>
          html("span", { class: "uc-tally", "data-shields": value, ...picture(`${counted(count, "shield")} worth ${value}`) }, shield(Number(value)), `×${count}`),
        ),
      ),
    ),
  );
}

/** The disc that a seat has picked, if the viewer knows it. @type {(scene: Scene, player: Player) => number | null} */
const pickOf = (scene, { seat, pick }) => pick ?? (seat === scene.seat && scene.early ? Number(scene.early.split(" ")[1]) : null);

/**
 * What lies before a seat, and what to say of it.
 * @type {(frame: Frame, player: Player) => [Element | null, string]}
 */
function offering({ scene, traces }, player) {
  const { phase } = scene.view;
  const pick = pickOf(scene, player);
  if (scene.view.resting === player.seat) return [null, "Resting"];
  if (phase.name === "picking") {
    if (player.hand.length === 0) return [null, "No honey"];
    if (pick !== null) return [looseDisc(pick), "In secret"];
    // A pick made ahead of its place in the record shows only in who is still awaited.
    const isEarly = scene.waitingFor.length > 0 && !scene.waitingFor.includes(player.seat);
    return player.picked || isEarly ? [disc(null), "Picked"] : [null, "Picking"];
  }
  if (pick !== null) return [looseDisc(pick), "To spend"];
  const spent = traces.spent[player.seat]?.disc;
  const art = spent ? html("span", { class: "uc-spent" }, disc(spent)) : null;
  if (scene.view.guest === player.seat) return [art, "The Guest!"];
  if ("seat" in phase && phase.seat === player.seat) return [art, phase.name === "declaring" ? "Choosing" : "Flipping"];
  return [art, spent || player.hand.length > 0 ? "Spent" : "No honey"];
}

/** @type {(frame: Frame, player: Player) => HTMLElement} */
function place(frame, player) {
  const { scene, traces } = frame;
  const { phase } = scene.view;
  const { seat } = player;
  const [art, words] = offering(frame, player);
  const value = pickOf(scene, player) ?? (phase.name === "picking" ? null : traces.spent[seat]?.disc);
  const flipped = phase.name === "picking" ? [] : (traces.spent[seat]?.shields ?? []);
  const toFlip = phase.name === "flipping_shields" && phase.seat === seat ? phase.left : 0;
  return html(
    "li",
    { class: "uc-place", "data-place": seat, "data-turn": phase.name !== "picking" && "seat" in phase && phase.seat === seat },
    nameplate(scene, seat),
    html("div", { class: "uc-dish", ...(value ? picture(`The ${value}`) : {}) }, art),
    html("span", { class: "uc-note" }, words),
    html(
      "div",
      { class: "uc-flipped", ...(flipped.length > 0 ? picture(`Shields flipped: ${list(flipped)}`) : {}) },
      flipped.map(shield),
      Array.from({ length: toFlip }, () => shield(null)),
    ),
  );
}

/** @type {(scene: Scene, play: Play, most: number) => HTMLElement} */
function declarations(scene, play, most) {
  const choice = (/** @type {number} */ count) => {
    const title = count === 0 ? "None" : counted(count, "shield");
    const effect = scene.aids.previews[`shields ${count}`]?.brief;
    return html(
      "div",
      { class: "uc-declaration", ...target(scene, play, `shields ${count}`, effect ? `${title}: ${effect}` : title) },
      html("span", { class: "uc-fan" }, Array.from({ length: count }, () => shield(null))),
      html("b", {}, title),
      " ",
      html("span", {}, effect),
    );
  };
  return html("div", { class: "uc-choices", role: "group", "aria-label": "How many shields" }, Array.from({ length: most + 1 }, (_, count) => choice(count)));
}

/** @type {(scene: Scene, play: Play, player: Player) => HTMLElement} */
function hand(scene, play, player) {
  const discs = player.hand.filter((value) => value !== pickOf(scene, player));
  const held = (/** @type {number} */ value) =>
    html("div", { class: "uc-held", ...target(scene, play, `honey ${value}`, `The ${value}`) }, looseDisc(value));
  return html(
    "div",
    { class: "uc-hand", role: "group", "aria-label": "Your honey" },
    html("span", { class: "uc-hand-title" }, discs.length > 0 ? "Your honey" : "Your hand is empty"),
    discs.map(held),
  );
}

/** @type {(frame: Frame, play: Play) => HTMLElement[]} */
export function cupboard(frame, play) {
  const { scene } = frame;
  const { phase, seats } = scene.view;
  const own = seats.find(({ seat }) => seat === scene.seat);
  const isDeclaring = phase.name === "declaring" && phase.seat === scene.seat;
  return [
    guard(scene),
    html(
      "div",
      { class: "uc-floor" },
      html("ul", { class: "uc-row", "aria-label": "This set" }, seats.map((player) => place(frame, player))),
      own && html("div", { class: "uc-own" }, isDeclaring ? declarations(scene, play, phase.most) : hand(scene, play, own)),
    ),
  ];
}
