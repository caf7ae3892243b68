// The board of Under the Cupboard: one room for each phase, beside what the seats own.

import { html } from "../../dom.js";
import { auction } from "./auction.js";
import { controls } from "./controls.js";
import { cupboard } from "./cupboard.js";
import { framesOf, still, tracesOf } from "./frames.js";
import { animate, layoutOf } from "./motion.js";
import { mousehole } from "./mousehole.js";
import { nimskill } from "./nimskill.js";
import { pawn } from "./pieces.js";
import { ending } from "./score.js";
import { seats } from "./seats.js";
import { track } from "./track.js";

export { cover } from "./cover.js";
export { hasResult } from "./frames.js";
export { scores } from "./score.js";

/** @param {import("./view.js").Scene} scene */
export const rule = ({ aids }) => aids.rule;

/** @typedef {import("./frames.js").Frame} Frame */

const ROOMS = { auction, cupboard, mousehole, end: ending };

/** How many ordinary frames' time a banner gets, so that it can be read. */
const BANNER_BEATS = 8;

/** @param {number} seat */
export function marker(seat) {
  const art = pawn(seat);
  art.removeAttribute("class");
  return art;
}

/** @type {(frame: Frame, play: import("./target.js").Play) => HTMLElement} */
function room(frame, play) {
  const { banner } = frame;
  return html(
    "div",
    { class: "uc-room", "data-room": frame.room },
    ROOMS[frame.room](frame, play),
    banner && html("div", { class: "uc-banner" }, banner.mood && nimskill(banner.mood), html("div", {}, html("b", {}, banner.title), banner.text)),
  );
}

/**
 * @param {import("../../contract.js").Host} host
 * @returns {(scene: import("./view.js").Scene) => Promise<void>}
 */
export function mount(host) {
  const root = html("div", { class: "uc-board" });
  host.stage.replaceChildren(html("div", { class: "uc" }, root));
  const fillBar = controls(host);
  /** @type {Frame | null} */
  let latest = null;

  /** @param {Frame} frame */
  function paint(frame) {
    root.dataset.phase = frame.scene.view.phase.name;
    root.replaceChildren(track(frame), room(frame, host.play), seats(frame));
    fillBar(frame.scene);
  }

  return async (scene) => {
    const before = latest;
    const isSame = before !== null && JSON.stringify(before.scene.view) === JSON.stringify(scene.view);
    const facts = isSame ? undefined : scene.told?.event.facts;
    const frames = before && facts ? framesOf(before, scene, facts) : [still(scene, isSame ? before.traces : tracesOf(scene))];
    const last = frames[frames.length - 1];
    latest = last;
    if (scene.pace === 0 || !facts) return paint(last);

    const beats = (/** @type {Frame} */ frame) => (frame.banner ? BANNER_BEATS : 1);
    const beat = scene.pace / frames.reduce((total, frame) => total + beats(frame), 0);
    for (const frame of frames) {
      // A disc that was measured in flight would set off again at each step, and never land.
      for (const unfinished of root.getAnimations({ subtree: true })) unfinished.finish();
      const layout = layoutOf(root);
      paint(frame);
      animate(root, frame, layout, beat * beats(frame));
      await new Promise((resolve) => setTimeout(resolve, beat * beats(frame)));
      // A newer scene has been drawn over this one.
      if (latest !== last) return;
    }
  };
}
