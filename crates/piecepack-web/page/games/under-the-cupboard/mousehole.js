// The mousehole: its tiles, the dice and the stash.

import { html } from "../../dom.js";
import { cube, die, elephant, item, pawn } from "./pieces.js";
import { haul, nameplate } from "./seats.js";
import { picture, target } from "./target.js";
import { indexAt, placeOf } from "./view.js";
import { counted, object } from "./wording.js";

/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {import("./view.js").Scene} Scene */
/** @typedef {import("./view.js").Tile} Tile */
/** @typedef {import("./target.js").Play} Play */
/** @typedef {import("../../dom.js").Child} Child */

/** @type {Partial<Record<import("./view.js").Phase["name"], string>>} */
const VERBS = { flipping_tiles: "flip", placing_pawns: "pawn", placing_elephants: "elephant", starting: "start", moving: "go" };

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** With more targets than this, Tab stops at just one, the next after the viewer's last placing, and the arrow keys reach the rest. */
const MOST_TAB_STOPS = 8;

/** @type {(scene: Scene, tile: Tile) => string} */
function describe(scene, tile) {
  const parts = [`${tile.cell}: ${tile.tile} tile`, tile.cube && `${tile.cube} cube`, tile.elephant && "elephant"];
  if (tile.pawn !== null) parts.push(tile.pawn === scene.seat ? "your pawn" : `${object(scene, tile.pawn)}'s pawn`);
  return parts.filter(Boolean).join(", ");
}

/** @type {(scene: Scene, play: Play, tile: Tile) => HTMLElement} */
function square(scene, play, tile) {
  const { phase, guest, targets } = scene.view;
  const { cell } = tile;
  const action = `${VERBS[phase.name]} ${cell}`;
  const isLit = scene.legal.includes(action);
  const isLanding = (phase.name === "moving" || phase.name === "starting") && targets.includes(cell);
  const preview = isLit ? scene.aids.previews[action] : undefined;
  const label = describe(scene, tile) + (preview ? `; ${preview.meaning}` : "");
  const isGuest = "guest" in phase && phase.guest.place === cell;
  return html(
    "div",
    {
      class: "uc-tile",
      "data-cell": cell,
      "data-side": tile.tile,
      "data-guest": isGuest,
      "data-shared": tile.pawn !== null || tile.elephant,
      "data-landing": isLanding,
      "data-outlook": preview?.brief,
      title: label,
      tabindex: -1,
      ...target(scene, play, action, label),
    },
    html("span", { class: "uc-cell" }, cell),
    tile.cube && cube(tile.cube),
    tile.elephant && elephant(),
    tile.pawn !== null && pawn(tile.pawn, tile.pawn === guest),
  );
}

/** @type {(frame: Frame, play: Play) => HTMLElement} */
function tiles({ scene, traces }, play) {
  const squares = scene.view.grid.map((tile) => square(scene, play, tile));
  const lit = squares.filter((element) => element.dataset.action);
  if (lit.length > MOST_TAB_STOPS) {
    const onward = squares.slice(traces.placed ? indexAt(...placeOf(traces.placed)) : 0);
    const stop = lit.find((element) => "advised" in element.dataset) ?? onward.find((element) => lit.includes(element)) ?? lit[0];
    for (const element of lit) element.tabIndex = element === stop ? 0 : -1;
  }
  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  const onkeydown = (event) => {
    const way = ARROWS[event.key];
    const { cell } = event.target.dataset;
    if (!way || !cell) return;
    event.preventDefault();
    const [column, row] = placeOf(cell);
    squares[indexAt(column + way[0], row + way[1])].focus();
  };
  const isChoosy = lit.length > 0 && (scene.view.phase.name === "moving" || scene.view.phase.name === "starting");
  return html("div", { class: "uc-grid", role: "group", "aria-label": "The mousehole. Arrow keys move between tiles.", "data-choosy": isChoosy, onkeydown }, squares);
}

/** @type {(name: string, title: string, ...parts: (Child | Child[])[]) => HTMLElement} */
const panel = (name, title, ...parts) => html("div", { class: `uc-panel uc-${name}` }, html("div", { class: "uc-panel-title" }, title), ...parts);

/** @param {string} text */
const note = (text) => html("div", { class: "uc-note" }, text);

/** @param {Scene} scene */
function layingOut({ view: { phase }, aids, rules }) {
  const prize = (/** @type {typeof aids.prizes[0]} */ [colour, name]) =>
    html("span", { class: "uc-tally", ...picture(`A ${colour} cube wins the ${name}`) }, cube(colour), item(name), html("span", {}, name));
  const prizes = panel("prizes", "Magic items", html("div", { class: "uc-prize-list" }, aids.prizes.map(prize)), note(`${rules.points.item} points each, to a Hopeful whose pawn is landed on`));
  if (!("left" in phase)) return [prizes];
  const [title, art] =
    phase.name === "flipping_tiles"
      ? ["Tiles to turn", html("span", { class: "uc-swatch", "data-side": "blue" })]
      : phase.name === "placing_pawns"
        ? ["Pawns to place", pawn(phase.seat)]
        : ["Elephants to place", elephant()];
  return [panel("supply", title, html("div", { class: "uc-tally" }, art, phase.left)), prizes];
}

/** @param {Frame} frame */
function visiting({ scene, traces }) {
  const { phase, stash, grid } = scene.view;
  const dice = phase.name === "moving" ? phase.dice : traces.dice;
  const heaps = haul(stash);
  return [
    panel("roll", "Dice", html("div", { class: "uc-dice", ...picture(dice ? `${dice[0]} and ${dice[1]}` : "Not yet rolled") }, (dice ?? [0, 0]).map(die))),
    panel(
      "stash",
      "Stash at risk",
      html("div", { class: "uc-worth" }, counted(scene.aids.stash_points, "point")),
      heaps.length > 0 && html("div", { class: "uc-haul" }, heaps),
      note(`${counted(grid.filter((tile) => tile.elephant).length, "elephant")} left to leave by`),
    ),
  ];
}

/** @type {(frame: Frame, play: Play) => HTMLElement[]} */
export function mousehole(frame, play) {
  const { scene } = frame;
  const { phase, guest } = scene.view;
  const isVisit = "guest" in phase || phase.name === "starting";
  return [
    html(
      "div",
      { class: "uc-burrow" },
      tiles(frame, play),
      html("div", { class: "uc-aside" }, guest !== null && panel("visitor", "The Guest", nameplate(scene, guest)), isVisit ? visiting(frame) : layingOut(scene)),
    ),
  ];
}
