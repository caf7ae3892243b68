// A step as a run of pictures. The view after a step has already cleared away a sold stack, a
// finished set or an ended visit, so those moments are rebuilt from the view before and the facts.

import { roomOf } from "./view.js";
import { contents, object, subject } from "./wording.js";

/** @typedef {import("./view.js").Scene} Scene */
/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Fact} Fact */

/**
 * What the steps so far have left on the table, which no view holds.
 * @typedef {object} Traces
 * @property {Record<number, {seat: number, price: number} | null>} sales By stack; null if unsold.
 * @property {Record<number, {disc: number | null, shields: number[]}>} spent By seat, in the last set shown.
 * @property {number[] | null} dice
 * @property {string | null} placed The cell that the viewer last chose.
 */

/**
 * @typedef {object} Frame
 * @property {Scene} scene
 * @property {import("./view.js").Room} room
 * @property {Traces} traces
 * @property {Fact[]} facts What has happened since the frame before.
 * @property {{title: string, text: string, mood?: import("./nimskill.js").Mood} | null} banner
 */

/** @returns {Traces} */
const noTraces = () => ({ sales: {}, spent: {}, dice: null, placed: null });

/** @param {Scene} scene */
export function tracesOf({ past }) {
  const traces = noTraces();
  for (const fact of past().flatMap(({ event }) => event.facts)) trace(traces, fact);
  return traces;
}

/** The facts that `bannerOf` has a banner for. */
const RESULTS = ["sold", "unsold", "admitted", "item_taken", "left", "expelled"];

/** @param {import("../../contract.js").Told<{facts: Fact[]} | null>} told */
export const hasResult = ({ event }) => event !== null && event.facts.some(({ kind }) => RESULTS.includes(kind));

/** @type {(scene: Scene, traces: Traces, facts?: Fact[]) => Frame} */
export const still = (scene, traces, facts = []) => ({ scene, room: roomOf(scene.view), traces, facts, banner: null });

/**
 * @param {Scene} scene
 * @param {Fact} fact
 * @returns {Frame["banner"]}
 */
function bannerOf(scene, fact) {
  switch (fact.kind) {
    case "sold":
      return { title: "Sold!", text: `Stack ${fact.stack} goes to ${object(scene, fact.seat)} for ${fact.price}.` };
    case "unsold":
      return { title: "No bids", text: `Stack ${fact.stack} goes back to the discard.` };
    case "admitted":
      return { title: "The will is broken!", text: `${subject(scene, fact.seat)} got past Nimskill, as the Guest.` };
    case "item_taken":
      return { title: "A magic item!", text: `${subject(scene, fact.seat)} ${fact.from === fact.seat ? "kept" : "won"} the ${fact.item}.` };
    case "left":
      return { title: "Safely out!", text: `${subject(scene, fact.seat)} left with ${contents(fact.stash)}.`, mood: "asleep" };
    case "expelled":
      return { title: "Expelled!", text: `${subject(scene, fact.seat)} had no move, and lost ${contents(fact.stash)}.`, mood: "cross" };
    default:
      return null;
  }
}

/** @type {(traces: Traces, fact: Fact) => void} */
function trace(traces, fact) {
  switch (fact.kind) {
    case "round_began":
      Object.assign(traces, noTraces());
      break;
    case "sold":
      traces.sales[fact.stack] = { seat: fact.seat, price: fact.price };
      break;
    case "unsold":
      traces.sales[fact.stack] = null;
      break;
    case "shown":
    case "honey_ran_out":
      traces.spent = {};
      break;
    case "spent":
      traces.spent[fact.seat] = { disc: fact.disc, shields: [] };
      break;
    case "shield_flipped":
      (traces.spent[fact.seat] ??= { disc: null, shields: [] }).shields.push(fact.shield);
      break;
    case "rolled":
      traces.dice = fact.dice;
      break;
  }
}

/** Brings a view as far on as the frames within a step need it. @type {(view: View, fact: Fact) => void} */
function advance(view, fact) {
  const { phase } = view;
  if (fact.kind === "bid" && phase.name === "bidding") {
    phase.high = { seat: fact.seat, amount: fact.amount };
  } else if (fact.kind === "passed" && phase.name === "bidding") {
    phase.bidders = phase.bidders.filter((seat) => seat !== fact.seat);
  } else if (fact.kind === "shown") {
    Object.assign(view.seats[fact.seat - 1], { picked: false, pick: fact.disc });
    view.phase = { name: "spending" };
  } else if (fact.kind === "spent") {
    const player = view.seats[fact.seat - 1];
    Object.assign(player, { pick: null, hand: player.hand.filter((disc) => disc !== fact.disc) });
    Object.assign(view, { will: fact.will, phase: { name: "spending" } });
  } else if (fact.kind === "shield_flipped") {
    view.shields[fact.shield] -= 1;
    Object.assign(view, { will: fact.will, phase: { name: "spending" } });
  } else if (fact.kind === "admitted") {
    view.guest = fact.seat;
  }
}

/**
 * The frames of a step. The last is the scene itself.
 * @param {Frame} before
 * @param {Scene} scene
 * @param {Fact[]} facts
 * @returns {Frame[]}
 */
export function framesOf(before, scene, facts) {
  const view = structuredClone(before.scene.view);
  const traces = structuredClone(before.traces);
  if (view.phase.name === "moving") traces.dice = view.phase.dice;
  /** @type {Frame[]} */
  const frames = [];
  let drawn = 0;
  for (const [index, fact] of facts.entries()) {
    const next = facts.at(index + 1);
    const banner = bannerOf(scene, fact);
    trace(traces, fact);
    advance(view, fact);
    if ("cell" in fact && scene.told?.actor === scene.seat) traces.placed = fact.cell;
    // The Guest has moved by now, so this banner lies over the new position.
    if (fact.kind === "item_taken") return [{ ...still(scene, traces, facts), banner }, still(scene, traces)];
    const showsSet = fact.kind === "shown" && next?.kind !== "shown";
    const drainsWill = "will" in fact && "seat" in fact;
    const isSweptAway = next !== undefined || scene.view.phase.name === "picking";
    if (banner || showsSet || (drainsWill && isSweptAway)) {
      frames.push({
        scene: { ...scene, view: structuredClone(view), aids: before.scene.aids, legal: [], waitingFor: [], early: null },
        room: before.room,
        traces: structuredClone(traces),
        facts: facts.slice(drawn, index + 1),
        banner,
      });
      drawn = index + 1;
    }
  }
  return [...frames, still(scene, traces, facts.slice(drawn))];
}
