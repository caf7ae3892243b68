// Choosy Sushi's board. See contract.js for what it exports.

import { html, svg } from "../../dom.js";
import { describeBelt, drawDie, drawDishes, drawMarks, drawNumbers, drawTiles, drawWaiters } from "./belt.js";
import { counter, floor } from "./counter.js";
import { decide } from "./decision.js";
import { layOut } from "./layout.js";
import { animate } from "./motion.js";
import { drawNotepad } from "./notepad.js";
import { drawDistances, drawFlags, drawTargets, flagged, isCrowded, nearest } from "./targets.js";
import { drawOrder, drawTray } from "./trays.js";
import { waiterOf } from "./view.js";
import { Zoom } from "./zoom.js";

export { cover } from "./cover.js";
export { marker, scores } from "./trays.js";

/** @param {import("./view.js").Scene} scene */
export const rule = ({ aids }) => aids.rule;

/** @typedef {import("./belt.js").Roll} Roll */
/** @typedef {import("./decision.js").Choice} Choice */
/** @typedef {import("./decision.js").Decision} Decision */
/** @typedef {import("./view.js").Scene} Scene */

/** On a stage narrower than this many pixels, the trays go under the belt. */
const NARROW = 600;
/** The pixels that the viewer's order takes above the belt on such a stage. */
const ORDER_HEIGHT = 46;

/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * The roll that the die shows. A view holds it only while it is being used.
 * @param {Scene} scene
 * @param {Roll | null} last What it showed in the position before.
 * @returns {Roll | null}
 */
function rollOf({ view: { phase, seat }, told }, last) {
  if (told && "roll" in told.event) return { seat: told.event.seat, value: told.event.roll };
  if ("most" in phase) return { seat, value: phase.most };
  if (phase.name === "look") return { seat, value: phase.left + phase.looked.length };
  return told && (phase.name === "pick_up" || phase.name === "return") ? last : null;
}

/** @type {(decision: Decision, choose: (choice: Choice) => void) => HTMLElement[]} */
const drawButtons = ({ buttons }, choose) =>
  buttons.map((button) =>
    html(
      "button",
      { type: "button", class: button.primary ? "primary" : null, "data-key": button.key, onclick: () => choose(button) },
      html("b", {}, button.label),
      button.note && html("small", {}, button.note),
      button.advised && html("span", { class: "advice" }, "Hint"),
    ),
  );

/** @param {import("../../contract.js").Host} host */
export function mount(host) {
  /** @type {(hidden?: boolean) => SVGElement} */
  const layer = (hidden = true) => svg("g", { "aria-hidden": hidden && "true" });
  const [scenery, marks, lights, numbers, pieces, effects] = [layer(), layer(), layer(false), layer(), layer(), layer()];
  const belt = svg("svg", { class: "piece-art sushi-art belt", role: "group", "aria-label": "The belt" }, scenery, marks, lights, numbers, pieces, effects);
  const summary = html("p", { class: "unseen" });
  const order = html("div", { class: "order" });
  const others = html("div", { class: "others", role: "group", "aria-label": "Trays and notepad", tabindex: 0 });
  const frame = html("div", { class: "frame", role: "group", "aria-label": "The restaurant" }, belt);
  const zoom = new Zoom(frame, belt);
  const root = html("div", { class: "sushi" }, order, html("div", { class: "restaurant" }, summary, frame, zoom.button), others);
  const prompt = html("p", { class: "prompt", "aria-live": "polite" });
  const buttons = html("div", { class: "buttons" });
  const controls = html("div", { class: "sushi-controls" }, prompt, buttons);
  host.stage.replaceChildren(root);
  host.controls.replaceChildren(controls);

  /** @type {Scene | undefined} */
  let scene;
  /** @type {import("./layout.js").Layout} */
  let layout;
  /** @type {import("./decision.js").Draft} */
  let draft = {};
  /** @type {Decision} */
  let decision = { targets: [], buttons: [] };
  /** @type {Roll | null} */
  let roll = null;
  let shape = "";
  /** The key of the choice that had the focus when it was last drawn away. @type {string | null} */
  let focused = null;
  let byKeyboard = false;

  /** @type {() => (HTMLElement | SVGElement)[]} */
  const choices = () => [lights, buttons].flatMap((part) => [.../** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("[data-key]"))]);

  /** Lays out the belt afresh if the stage or the options call for it, and says whether they did. @param {Scene} scene */
  function fit({ view, rules }) {
    const { offsetWidth, offsetHeight } = host.stage;
    const narrow = offsetWidth < NARROW;
    const upright = offsetHeight - ORDER_HEIGHT > offsetWidth;
    const path = view.variant === "hard" ? rules.layout : null;
    if (shape === `${path} ${narrow} ${upright}`) return false;
    shape = `${path} ${narrow} ${upright}`;
    layout = layOut(path, upright);
    const { x, y, width, height } = layout.box;
    belt.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    root.dataset.shape = narrow || upright || width > 2.2 * height ? "stacked" : "wide";
    zoom.measure();
    scenery.replaceChildren(floor("sushi-waves"), counter(layout), svg("g", {}, drawTiles(layout)));
    numbers.replaceChildren(...drawNumbers(layout));
    return true;
  }

  /** Gives the focus back to the choice that had it or, for someone at the keyboard, to the first of a new decision. */
  function refocus() {
    const all = choices();
    if (focused === null || all.length === 0) return;
    const same = all.find(({ dataset }) => dataset.key === focused);
    if (document.activeElement === document.body) (same ?? (byKeyboard ? all[0] : null))?.focus({ preventScroll: !byKeyboard });
    focused = null;
  }

  function draw() {
    if (!scene) return;
    fit(scene);
    focused = choices().find((choice) => choice === document.activeElement)?.dataset.key ?? focused;
    decision = decide(scene, draft);
    const shown = { ...scene, view: decision.preview ?? scene.view };
    const { view, seat } = shown;
    lights.replaceChildren(...drawTargets(layout, decision.targets, choose));
    lights.classList.toggle("settled", Boolean(decision.preview));
    marks.replaceChildren(...drawMarks(layout, view, decision));
    pieces.replaceChildren(
      drawDie(layout, view, roll),
      ...drawDistances(layout, decision.targets),
      ...drawDishes(layout, shown),
      ...drawWaiters(layout, shown),
      ...drawFlags(layout, decision.targets),
    );
    effects.replaceChildren();
    summary.textContent = describeBelt(shown);
    order.replaceChildren(...view.seats.filter((it) => it.seat === seat).map((it) => drawOrder(shown, it)));
    others.replaceChildren(...view.seats.filter((it) => it.seat !== seat).map((it) => drawTray(shown, it)), drawNotepad(shown));
    if (prompt.textContent !== (decision.prompt ?? "")) prompt.textContent = decision.prompt ?? "";
    buttons.replaceChildren(...drawButtons(decision, choose));
    belt.classList.remove("near");
    zoom.follow(layout.places[waiterOf(view)]);
    refocus();
  }

  /** @param {Choice} choice */
  function choose({ then }) {
    if (typeof then === "string") return host.play(then);
    draft = then;
    draw();
  }

  /**
   * The target of a press. One that would play, and that has others close by, is only picked.
   * @param {MouseEvent} event
   */
  function aimedAt({ clientX, clientY }) {
    const matrix = belt.getScreenCTM();
    const point = new DOMPoint(clientX, clientY).matrixTransform(matrix?.inverse());
    const flag = flagged(layout, decision.targets, point);
    const target = flag ?? nearest(layout, decision.targets, point);
    const isSure = flag || !target || target.chosen || typeof target.then !== "string" || !isCrowded(layout, decision.targets, target, matrix?.a ?? 1);
    return isSure ? target : { ...target, then: { picked: target.key } };
  }

  belt.addEventListener("click", (event) => {
    const target = aimedAt(event);
    if (target) choose(target);
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
    belt.addEventListener(type, (event) => {
      const key = type === "pointermove" ? aimedAt(event)?.key : undefined;
      belt.classList.toggle("near", key !== undefined);
      for (const light of lights.children) light.classList.toggle("aimed", light.getAttribute("data-key") === key);
    });
  }
  for (const part of [root, controls]) {
    part.addEventListener("pointerdown", () => (byKeyboard = false));
    part.addEventListener(
      "keydown",
      (event) => {
        byKeyboard = true;
        if (event.key === "Escape" && decision.buttons.some(({ key }) => key === "cancel")) {
          draft = {};
          draw();
        }
        const all = choices();
        const index = all.findIndex((choice) => choice === event.target);
        if (index < 0 || !(event.key in ARROWS)) return;
        event.preventDefault();
        all.at((index + ARROWS[event.key]) % all.length)?.focus();
      },
      // Before a target acts on the key, and is drawn away.
      { capture: true },
    );
  }
  // Laying out again resizes the stage, which an observer may not do in its own call.
  new ResizeObserver(() => requestAnimationFrame(() => scene && fit(scene) && draw())).observe(host.stage);

  /** @param {Scene} next */
  return async (next) => {
    const before = scene && { view: decision.preview ?? scene.view, previewed: Boolean(decision.preview) };
    const moved = next.seat !== scene?.seat || JSON.stringify(next.view) !== JSON.stringify(scene?.view);
    if (moved) {
      draft = {};
      roll = rollOf(next, roll);
    }
    scene = next;
    draw();
    if (moved && before) await animate({ root, effects }, layout, before, next);
  };
}
