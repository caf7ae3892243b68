// What each seat owns.

import { html } from "../../dom.js";
import { nameTag } from "../../names.js";
import { cube, disc, elephant, item, pawn, purse } from "./pieces.js";
import { picture } from "./target.js";
import { COLOURS } from "./view.js";
import { counted, list, subject } from "./wording.js";

/** @typedef {import("./view.js").Scene} Scene */

/** @type {(label: string, ...parts: import("../../dom.js").Child[]) => HTMLElement} */
const tally = (label, ...parts) => html("span", { class: "uc-tally", title: label, ...picture(label) }, ...parts);

/**
 * Cubes by colour, and elephants.
 * @param {import("./view.js").Haul} haul
 */
export function haul({ nectar, elephants }) {
  /** @type {(kind: string, noun: string, count: number, art: SVGElement) => HTMLElement} */
  const heap = (kind, noun, count, art) => {
    art.dataset.heap = kind;
    return tally(counted(count, noun), art, count);
  };
  const cubes = COLOURS.filter((colour) => nectar[colour] > 0).map((colour) => heap(colour, `${colour} cube`, nectar[colour], cube(colour)));
  return elephants > 0 ? [...cubes, heap("elephant", "elephant", elephants, elephant())] : cubes;
}

/** A disc that glides from wherever it was drawn last. @param {number} value */
export const looseDisc = (value) => html("span", { class: "uc-loose", "data-disc": value }, disc(value));

/** A seat's pawn and name. @type {(scene: Scene, seat: number) => HTMLElement} */
export const nameplate = (scene, seat) =>
  html("span", { class: "uc-nameplate" }, pawn(seat), html("span", { class: "uc-name" }, nameTag(subject(scene, seat), scene.names)));

/** @type {(frame: import("./frames.js").Frame, player: import("./view.js").Player) => HTMLElement} */
function card({ scene, room }, { seat, colour, cash, hand, winnings, items, score }) {
  const { view } = scene;
  const roles = {
    Divider: room === "auction" && view.divider === seat,
    Guest: room !== "end" && view.guest === seat,
    Resting: view.resting === seat,
    Hopeful: room === "mousehole" && seat === scene.seat,
  };
  const role = Object.entries(roles).find(([, holds]) => holds)?.[0];
  const honey = [...hand].reverse();
  const won = haul(winnings);
  return html(
    "li",
    { class: "uc-seat", "data-seat": seat, "data-own": seat === scene.seat, "data-colour": colour, "data-waiting": scene.waitingFor.includes(seat) },
    html(
      "div",
      { class: "uc-seat-head" },
      nameplate(scene, seat),
      role && html("span", { class: "uc-role" }, role),
      html("span", { class: "uc-points", ...picture(counted(score.total, "point")) }, html("b", {}, score.total), " pts"),
    ),
    html(
      "div",
      { class: "uc-seat-means" },
      tally(`${cash} cash`, purse(), cash),
      html(
        "span",
        { class: "uc-items", ...picture(`Magic items: ${list(items) || "none"}`) },
        scene.aids.prizes.map(([prize, name]) =>
          html("span", { "data-item": name, "data-held": items.includes(name), title: `The ${name}, for a ${prize} cube` }, item(name)),
        ),
      ),
    ),
    honey.length > 0
      ? html("div", { class: "uc-seat-honey", ...picture(`Honey: ${list(honey)}`) }, honey.map(looseDisc))
      : html("div", { class: "uc-seat-honey uc-none" }, "No honey"),
    won.length > 0 && html("div", { class: "uc-haul" }, won),
  );
}

/** @param {import("./frames.js").Frame} frame */
export const seats = (frame) =>
  html("ul", { class: "uc-seats", "aria-label": "What each seat owns", tabindex: 0 }, frame.scene.view.seats.map((player) => card(frame, player)));
