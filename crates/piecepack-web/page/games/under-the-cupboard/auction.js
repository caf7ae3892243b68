// The pantry shelf, where the honey is divided and sold.

import { html } from "../../dom.js";
import { rail } from "./pantry.js";
import { pawn, purse, stackedDisc } from "./pieces.js";
import { looseDisc, nameplate } from "./seats.js";
import { picture, target } from "./target.js";
import { sum } from "./view.js";
import { list, object } from "./wording.js";

/** @typedef {import("./frames.js").Frame} Frame */
/** @typedef {import("./target.js").Play} Play */

/**
 * What has become of a stack, in words and as the tag that hangs over it.
 * @type {(frame: Frame, stack: number) => {words: string, tag: import("../../dom.js").Child[]} | null}
 */
function fate({ scene, traces }, stack) {
  const { phase } = scene.view;
  const sale = traces.sales[stack];
  if (sale) return { words: `sold to ${object(scene, sale.seat)} for ${sale.price}`, tag: ["Sold", html("b", {}, pawn(sale.seat), sale.price)] };
  if (sale === null) return { words: "unsold", tag: ["Unsold"] };
  if (phase.name !== "bidding" || phase.stack !== stack) return null;
  const { high } = phase;
  return { words: "on sale", tag: ["On sale", high && html("b", {}, pawn(high.seat), high.amount)] };
}

/** @type {(frame: Frame, play: Play, lot: {stack: number, discs: number[]}) => HTMLElement} */
function lot(frame, play, { stack, discs }) {
  const { phase } = frame.scene.view;
  const falling = [...discs].reverse();
  const state = fate(frame, stack);
  const total = discs.length > 0 ? `${sum(discs)} honey` : "empty";
  const label = `Stack ${stack}, ${total}${discs.length > 0 ? `: ${falling.join(", ")}` : ""}${state ? `; ${state.words}` : ""}`;
  const slabs = falling.map((value) => html("span", { "data-disc": value }, " ", stackedDisc(value)));
  slabs.forEach((slab, height) => (slab.style.zIndex = String(height)));
  const pile = html("div", { class: "uc-pile" }, slabs);
  pile.style.setProperty("--count", String(discs.length));
  return html(
    "div",
    {
      class: "uc-lot",
      "data-focus": `stack ${stack}`,
      "data-on-sale": phase.name === "bidding" && phase.stack === stack,
      ...(phase.name === "stacking" ? target(frame.scene, play, `stack ${phase.disc} ${stack}`, label) : picture(label)),
    },
    html("div", { class: "uc-label" }, `Stack ${stack} `, html("b", {}, total)),
    html("div", { class: "uc-saucer" }),
    pile,
    state && html("div", { class: "uc-tag" }, state.tag),
  );
}

/** @type {(frame: Frame, sale: import("./view.js").Sale) => HTMLElement} */
function bidders({ scene, banner }, sale) {
  /** @param {number} seat */
  const stance = (seat) => {
    if (sale.buyers.includes(seat)) return ["out", "Bought"];
    if (!sale.bidders.includes(seat)) return ["out", "Passed"];
    if (sale.high?.seat === seat) return ["high", `Bids ${sale.high.amount}`];
    return seat === sale.seat && !banner ? ["turn", "To bid"] : ["in", "Still in"];
  };
  return html(
    "ul",
    { class: "uc-row", "aria-label": "Bidders" },
    scene.view.seats.map(({ seat, cash }) => {
      const [kind, words] = stance(seat);
      return html(
        "li",
        { class: "uc-bidder", "data-stance": kind },
        html("span", { class: "uc-bubble", "data-voice": seat }, words),
        nameplate(scene, seat),
        html("span", { class: "uc-tally", ...picture(`${cash} cash`) }, purse(), cash),
      );
    }),
  );
}

/** @param {number[]} discard */
function undivided(discard) {
  const [next, ...rest] = [...discard].reverse();
  return html(
    "div",
    { class: "uc-undivided" },
    html("div", { class: "uc-next", ...picture(`The next disc is the ${next}`) }, looseDisc(next), "Next disc"),
    rest.length > 0 && html("div", { class: "uc-discs", ...picture(`Still to divide: ${list(rest)}`) }, rest.map(looseDisc)),
  );
}

/** @type {(frame: Frame, play: Play) => HTMLElement[]} */
export function auction(frame, play) {
  const { phase, stacks, discard } = frame.scene.view;
  return [
    html("div", { class: "uc-shelf", role: "group", "aria-label": "Stacks of honey" }, rail(), stacks.map((stack) => lot(frame, play, stack))),
    html("div", { class: "uc-counter" }, phase.name === "bidding" ? bidders(frame, phase) : undivided(discard)),
  ];
}
