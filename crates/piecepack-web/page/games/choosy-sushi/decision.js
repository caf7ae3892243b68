// The viewer's legal actions, as things to click and buttons to press.

import { capital } from "../../wording.js";
import { describeDish, dishOn, previewed, waiterOf } from "./view.js";

/** @typedef {import("./view.js").Scene} Scene */
/** @typedef {import("./view.js").View} View */

/**
 * A half-made choice.
 * @typedef {object} Draft
 * @property {boolean} [repairing]
 * @property {string} [picked] The key of a target that was pressed among others close by.
 * @property {number} [corner]
 * @property {string} [chain] The key of its target.
 * @property {string} [action] A slide or a repair that is on show, and waits to be confirmed.
 */

/**
 * Choosing it plays `then` if that is an action, and otherwise makes it the draft.
 * @typedef {object} Choice
 * @property {string} key The same from one drawing to the next.
 * @property {string} label
 * @property {string | Draft} then
 * @property {boolean} [advised]
 */

/** @typedef {Choice & {on: "places" | "squares" | "tiles", at: number[], note?: string, chosen?: boolean}} Target */
/** @typedef {Choice & {note?: string, primary?: boolean}} Button */

/**
 * @typedef {object} Decision
 * @property {Target[]} targets
 * @property {Button[]} buttons
 * @property {string} [prompt] What to click next, or what the draft would do.
 * @property {View} [preview]
 * @property {number[]} [chain] The squares of the chosen chain, as it is shown.
 * @property {number[]} [swap] The chosen tiles.
 * @property {number} [push] The way that the waiter would be pushed.
 */

/** @type {(action: string) => number[]} */
const numbersOf = (action) => action.split(" ").slice(1).map(Number);

/** @type {(scene: Scene, verb: string) => string[]} */
const actionsOf = ({ legal }, verb) => legal.filter((action) => action.startsWith(`${verb} `));

/** @type {(scene: Scene, action: string) => string} */
const meaningOf = ({ aids }, action) => capital(aids.previews[action]?.meaning ?? "");

/** @type {(by: number) => string} */
const signed = (by) => (by > 0 ? `+${by}` : `−${-by}`);

/** @type {(scene: Scene, action: string, label: string) => Choice} */
const playing = ({ advised }, action, label) => ({ key: action, label, then: action, advised: advised === action });

/** A button, if its action is legal. @type {(scene: Scene, action: string, label: string, note: string, primary?: boolean) => Button[]} */
const offer = (scene, action, label, note, primary) =>
  scene.legal.includes(action) ? [{ ...playing(scene, action, label), note, primary }] : [];

/** @type {(scene: Scene, action: string, label: string) => Button} */
const confirm = (scene, action, label) => ({ ...playing(scene, action, label), key: "confirm", primary: true });

/** Backs out of a draft, which is advised if the hint lies elsewhere. @type {(advised: boolean) => Button} */
const cancel = (advised) => ({ key: "cancel", label: "Cancel", then: {}, advised });

/** @type {(scene: Scene, square: number) => string} */
function spot(scene, square) {
  const dish = dishOn(scene.view, square);
  return `square ${square}${dish ? `, beside ${describeDish(scene, dish)}` : ""}`;
}

/** @type {(scene: Scene) => Decision} */
function start(scene) {
  /** @type {Target[]} */
  const targets = actionsOf(scene, "start").map((action) => {
    const at = numbersOf(action);
    return { ...playing(scene, action, `Start at ${spot(scene, at[0])}`), on: "places", at };
  });
  return { targets, buttons: [], prompt: "Choose a lit square. A start near the dishes saves walking. On the coins and the die, a blank is 0. A spiral is 1." };
}

/** @type {(scene: Scene) => Decision} */
function turn(scene) {
  const buttons = [
    ...offer(scene, "deliver", "Deliver", meaningOf(scene, "deliver"), true),
    ...offer(scene, "move", "Move", "Roll, walk, pick up a dish"),
    ...offer(scene, "monitor", "Monitor", "Roll, peek at that many"),
    ...offer(scene, "run", "Run the belt", "Roll, slide dishes, pick up"),
  ];
  if (actionsOf(scene, "repair").length > 0) {
    const advised = scene.advised?.startsWith("repair");
    buttons.push({ key: "repair", label: "Repair", note: "Swap a corner with any tile", then: { repairing: true }, advised });
  }
  return { targets: [], buttons };
}

/** @type {(scene: Scene, draft: Draft) => Decision} */
function repair(scene, { corner, action: drafted }) {
  const repairs = actionsOf(scene, "repair");
  const advisedCorner = scene.advised?.startsWith("repair") ? numbersOf(scene.advised)[0] : null;
  const back = cancel(scene.advised !== null && advisedCorner !== (corner ?? advisedCorner ?? NaN));
  if (corner === undefined) {
    /** @type {Target[]} */
    const targets = [...new Set(repairs.map((action) => numbersOf(action)[0]))].map((tile) => ({
      key: `corner ${tile}`,
      label: `Repair corner tile ${tile}`,
      then: { repairing: true, corner: tile },
      advised: tile === advisedCorner,
      on: "tiles",
      at: [tile],
    }));
    return { targets, buttons: [back], prompt: "Choose a corner tile. Dishes and waiters ride along with their tiles." };
  }

  /** @type {Target[]} */
  const targets = actionsOf(scene, `repair ${corner}`).map((action) => {
    const [, tile] = numbersOf(action);
    const chosen = action === drafted;
    const choice = playing(scene, action, `${chosen ? "Confirm: swap" : "Swap"} corner ${corner} with tile ${tile}`);
    const then = chosen ? action : { repairing: true, corner, action };
    return { ...choice, then, chosen, advised: choice.advised && !chosen, on: "tiles", at: [tile] };
  });
  if (!drafted) return { targets, buttons: [back], swap: [corner], prompt: `Choose the tile to swap with corner ${corner}.` };

  const swap = numbersOf(drafted);
  const { push = 0 } = scene.aids.previews[drafted];
  const preview = previewed(scene.view, scene.aids.previews[drafted]);
  const waiter = waiterOf(preview);
  const fate = waiter === waiterOf(scene.view) ? "stay on" : "ride to";
  const prompt = `You ${fate} square ${waiter}, and the next seat may push you ${push > 0 ? "forwards" : "backwards"}, along the arrow.`;
  const buttons = [confirm(scene, drafted, `Swap ${corner} and ${swap[1]}`), back];
  return { targets, buttons, preview, swap, push, prompt };
}

/** @type {(scene: Scene) => Decision} */
function walk(scene) {
  const { view } = scene;
  const here = waiterOf(view);
  const pushing = view.phase.name === "push";
  const shifts = [0, ...actionsOf(scene, "walk").map((action) => numbersOf(action)[0])].sort((a, b) => a - b);
  /** @type {Target[]} */
  const targets = shifts.map((by) => {
    const action = `walk ${by > 0 ? "+" : ""}${by}`;
    const to = by ? waiterOf(previewed(view, scene.aids.previews[action])) : here;
    const choice = by
      ? playing(scene, action, `${pushing ? "Push" : "Walk"} to ${spot(scene, to)}`)
      : { key: "here", label: `${pushing ? "Leave the waiter" : "Stay"} at ${spot(scene, to)}`, then: "stay" };
    return { ...choice, on: "places", at: [to] };
  });
  const buttons = pushing
    ? offer(scene, "stay", "No push", `Leave the waiter on square ${here}`)
    : offer(scene, "stay", "Stay", `Keep to square ${here}`);
  return { targets, buttons, prompt: "Choose a lit square." };
}

/** @type {(scene: Scene) => Decision} */
function look(scene) {
  /** @type {Target[]} */
  const targets = scene.view.dishes.flatMap((dish) => {
    const action = `look ${dish.square}`;
    if (!scene.legal.includes(action)) return [];
    const label = `Look at square ${dish.square}: ${describeDish(scene, dish)}`;
    return { ...playing(scene, action, label), on: "squares", at: [dish.square] };
  });
  return { targets, buttons: [], prompt: "Choose a lit dish. Only you will see its value: a blank is 0, and a spiral is 1." };
}

/** @type {(scene: Scene, draft: Draft) => Decision} */
function slide(scene, draft) {
  const { view, aids, rules } = scene;
  const slides = actionsOf(scene, "slide").map((action) => {
    const [rear, by] = numbersOf(action);
    const { dishes = [] } = aids.previews[action];
    const [squares, ends] = [dishes.map(([from]) => from), dishes.map(([, to]) => to)];
    // A whole chain is one thing to click, whichever way it goes. A part of one is taken by its rear dish.
    const handle = rules.split_chains ? [rear] : by > 0 ? squares : squares.toReversed();
    return { action, by, squares, ends, handle, key: `chain ${handle[0]}` };
  });
  const stay = offer(scene, "stay", "Slide nothing", "Leave the belt as it is");
  const chains = [...new Map(slides.map(({ key, handle }) => [key, handle]))];

  const advisedChain = slides.find(({ action }) => action === scene.advised)?.key;
  const chosen = chains.length === 1 ? chains[0][0] : draft.chain;
  if (!chosen) {
    /** @type {Target[]} */
    const targets = chains.map(([key, at]) => {
      const label = at.length > 1 ? `Slide the chain on squares ${at[0]} to ${at.at(-1)}` : `Slide from square ${at[0]}`;
      return { key, label, then: { chain: key }, advised: key === advisedChain, on: "squares", at };
    });
    const prompt = rules.split_chains ? "Choose a lit dish. It slides with all those in front of it." : "Choose a lit chain.";
    return { targets, buttons: stay, prompt };
  }

  const own = slides.filter(({ key }) => key === chosen).sort((a, b) => a.by - b.by);
  /** @type {Target[]} */
  const targets = own.map(({ action, by, ends }) => {
    const shown = action === draft.action;
    const front = ends[ends.length - 1];
    const choice = playing(scene, action, `${shown ? "Confirm: slide" : "Slide"} by ${signed(by)}, up to square ${front}`);
    const then = shown ? action : { chain: chosen, action };
    return { ...choice, then, chosen: shown, advised: choice.advised && !shown, note: signed(by), on: "squares", at: [front] };
  });
  const back = cancel(scene.advised !== null && advisedChain !== chosen);
  const drafted = own.find(({ action }) => action === draft.action);
  if (!drafted) {
    const squares = own.flatMap(({ by, squares }) => (by === -1 ? squares.toReversed() : by === 1 ? squares : []));
    const chain = [...new Set(squares)];
    return { targets, buttons: chains.length > 1 ? [back] : stay, chain, prompt: "Choose where the front dish stops." };
  }

  const preview = previewed(view, aids.previews[drafted.action]);
  const beside = dishOn(preview, waiterOf(view));
  return {
    targets,
    buttons: [confirm(scene, drafted.action, `Slide by ${signed(drafted.by)}`), back],
    preview,
    chain: drafted.ends,
    prompt: `Your waiter will be beside ${beside ? describeDish(scene, beside) : "no dish"}.`,
  };
}

/** @type {(scene: Scene) => Decision} */
function pickUp(scene) {
  const dish = dishOn(scene.view, waiterOf(scene.view));
  if (!dish) return { targets: [], buttons: [] };
  const isUseless = scene.aids.previews.pick.kept === 0;
  return {
    targets: [{ key: "dish", label: `Pick up ${describeDish(scene, dish)}`, then: "pick", on: "squares", at: [dish.square] }],
    buttons: [
      ...offer(scene, "pick", "Pick it up", meaningOf(scene, "pick"), !isUseless),
      ...offer(scene, "skip", "Leave it", "End your turn", isUseless),
    ],
  };
}

/** @type {(scene: Scene) => Decision} */
const putBack = (scene) => ({
  targets: [],
  buttons: [
    ...offer(scene, "return down", "Face down", "Keep its value to yourself", true),
    ...offer(scene, "return up", "Face up", "Show everyone its value"),
  ],
});

/** @type {Record<string, (scene: Scene, draft: Draft) => Decision>} */
const PHASES = { start, turn, walk, carry: walk, push: walk, look, slide, pick_up: pickUp, return: putBack };

/** Asks whether a picked target was meant. @type {(decision: Decision, draft: Draft) => Decision} */
function makeSure(decision, draft) {
  const picked = decision.targets.find(({ key }) => key === draft.picked);
  if (!picked) return decision;
  const targets = decision.targets.map((target) => ({ ...target, chosen: target === picked }));
  return { targets, buttons: [{ key: "confirm", label: "Confirm", then: picked.then, primary: true }, cancel(false)], prompt: `${picked.label}?` };
}

/** @type {(scene: Scene, draft: Draft) => Decision} */
export function decide(scene, draft) {
  if (scene.legal.length > 0) return makeSure((draft.repairing ? repair : PHASES[scene.view.phase.name])(scene, draft), draft);
  // A confirmed draft stays on show while it is sent, or the pieces would jump back.
  const sent = draft.action ? scene.aids.previews[draft.action] : undefined;
  return { targets: [], buttons: [], preview: sent && previewed(scene.view, sent) };
}
