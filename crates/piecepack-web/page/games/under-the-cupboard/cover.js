// The game's picture on the front page.

import { svg } from "../../dom.js";
import { doorway, nimskill } from "./nimskill.js";
import { cube, disc, elephant, honeyPot, path, pawn, stackedDisc } from "./pieces.js";

/** @type {(art: SVGElement, x: number, y: number, size: number) => SVGElement} */
function at(art, x, y, size) {
  art.removeAttribute("class");
  for (const [name, value] of Object.entries({ x, y, width: size, height: size })) art.setAttribute(name, String(value));
  return art;
}

export const cover = () =>
  svg(
    "svg",
    { class: "uc-cover", viewBox: "0 0 360 240", "aria-hidden": "true" },
    path("M0 0h360v240H0Z", "#5d7f76"),
    path("M0 80h360", "none", { stroke: "#668a80", "stroke-width": 160, "stroke-dasharray": "14 14" }),
    path("M0 132h360v44H0Z", "#e9dab8"),
    path("M0 139h360", "none", { stroke: "#c4b088", "stroke-width": 2 }),
    path("M0 176h360v64H0Z", "#c08d57"),
    path("M0 176h360M0 194h360M0 216h360M70 176l-6 18M300 194l8 22M130 216l-4 24", "none", { stroke: "#96683a", "stroke-width": 1.5 }),
    at(doorway(), 196, 60, 116),
    path("M6 20h30c8 30-8 40-4 66 8 10 8 24 0 34l-3 72H13l-3-72c-8-10-8-24 0-34 4-26-12-36-4-66ZM324 20h30c8 30-8 40-4 66 8 10 8 24 0 34l-3 72h-16l-3-72c-8-10-8-24 0-34 4-26-12-36-4-66Z", "#6b4023"),
    path("M0 0h360v30h-44q-14-14-40-10-20 4-40-2-28-4-56 8-28-12-56-8-20 6-40 2-26-4-40 10H0Z", "#4e2c16"),
    at(cube("blue"), 232, 152, 24),
    at(cube("red"), 256, 153, 24),
    at(cube("green"), 244, 134, 24),
    at(nimskill("tempted"), 70, 40, 184),
    at(honeyPot(), 18, 140, 66),
    [4, 9, 16].map((value, height) => at(stackedDisc(value), 40, 192 - 14 * height, 50)),
    at(disc(7), 8, 204, 28),
    at(elephant(), 244, 176, 60),
    at(pawn(2, true), 298, 176, 56),
  );
