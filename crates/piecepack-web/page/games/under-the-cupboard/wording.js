// Seats and things in words, and the question that each decision asks.

import { cubesIn, standings, sum } from "./view.js";

/** @typedef {import("./view.js").Scene} Scene */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {(string | number)[]} things */
export const list = (things) => new Intl.ListFormat("en-GB").format(things.map(String));

/** To start a sentence. @type {(scene: Scene, seat: number) => string} */
export const subject = (scene, seat) => (seat === scene.seat ? "You" : scene.names[seat - 1]);

/** Within a sentence. @type {(scene: Scene, seat: number) => string} */
export const object = (scene, seat) => (seat === scene.seat ? "you" : scene.names[seat - 1]);

/** @param {import("./view.js").Haul} haul */
export function contents(haul) {
  const cubes = cubesIn(haul);
  const parts = [cubes > 0 && counted(cubes, "cube"), haul.elephants > 0 && counted(haul.elephants, "elephant")];
  return parts.filter(Boolean).join(" and ") || "nothing";
}

const RISK = "Each % is the risk of being expelled on the next roll.";

/** A warning, if the Guest may land on a Hopeful's pawn. @param {Scene} scene */
const gift = ({ view }) =>
  view.grid.some(({ cell, pawn }) => pawn !== null && pawn !== view.guest && view.targets.includes(cell)) ? " A pawn's tile gives its owner a magic item." : "";

/** @param {Scene} scene */
export const rule = ({ aids }) => aids.rule;

/** @param {Scene} scene */
export function verdict(scene) {
  const [first, second] = standings(scene);
  const points = counted(first.player.score.total, "point");
  if (second.rank === 1) {
    const winners = standings(scene).filter(({ rank }) => rank === 1);
    const names = winners.map(({ player }, index) => (index === 0 ? subject : object)(scene, player.seat));
    return `${list(names)} share the win, with ${points}.`;
  }
  const { seat } = first;
  const onCash = scene.aids.on_cash ? " and the most cash" : "";
  return `${subject(scene, seat)} ${seat === scene.seat ? "win" : "wins"}, with ${points}${onCash}.`;
}

/**
 * @param {Scene} scene
 * @returns {string}
 */
export function question(scene) {
  const { view } = scene;
  const { phase } = view;
  const actor = "seat" in phase ? phase.seat : "guest" in phase ? phase.guest.seat : 0;
  const isMine = actor === scene.seat;
  const who = subject(scene, actor);
  const isGuest = view.guest === scene.seat;
  switch (phase.name) {
    case "choosing_divider":
      return "Lots are drawn for who divides the honey.";
    case "stacking":
      return isMine
        ? `You divide the honey for the auction, and will bid ${scene.aids.divider_bids}. Which stack gets the ${phase.disc}?`
        : `${who} is dividing the honey into stacks for the auction.`;
    case "bidding": {
      const lot = `Stack ${phase.stack} holds ${sum(view.stacks[phase.stack - 1].discs)} honey.`;
      const standing = phase.high ? `${subject(scene, phase.high.seat)} bid ${phase.high.amount}.` : "Nobody has bid.";
      return `${lot} ${standing} ${isMine ? "Do you bid? Your cash must last the game, and you can buy one stack a round." : `${who} is to bid or pass.`}`;
    }
    case "picking": {
      if (scene.seat !== null && scene.waitingFor.includes(scene.seat)) {
        return `Pick a disc in secret. The lowest is spent first, and whoever takes the last of Nimskill's ${view.will} will gets in.`;
      }
      const late = list(scene.waitingFor.map((seat) => object(scene, seat)));
      const news = scene.seat !== null && view.resting === scene.seat ? "You were the Guest, and rest this round." : "Discs are picked in secret.";
      return late ? `${news} Waiting for ${late}.` : news;
    }
    case "declaring":
      return isMine
        ? `Nimskill's will is ${view.will}. How many shields do you flip? If they fall short, they only help a rival in.`
        : `${who} is choosing how many shields to flip.`;
    case "spending":
      return "The discs are spent, lowest first.";
    case "flipping_shields":
      return `${who} ${isMine ? "flip" : "flips"} ${counted(phase.declared, "shield")}.`;
    case "out_of_honey":
      return view.resting === null
        ? "Nobody holds honey, so the seats flip one shield each in turn."
        : "Nobody else holds honey, so all but the resting seat flip one shield each in turn.";
    case "flipping_tiles":
      if (!isMine) return `${who} is turning a tile blue (${phase.left} to go).`;
      return isGuest
        ? "Turn a tile blue. You will change colour with each move, so mixed rows and columns keep you safe."
        : "Turn a tile blue. The Guest changes colour with each move, so lines of one colour trap it.";
    case "drawing_nectar":
      return "Each tile gets a cube of nectar.";
    case "placing_pawns":
      if (!isMine) return `${who} is placing pawns.`;
      return isGuest
        ? `Place a pawn (${phase.left} to go). You will start your visit from one of them.`
        : `Place a pawn (${phase.left} to go). If the Guest lands on it, you take the magic item of that cube's colour.`;
    case "placing_elephants":
      return isMine
        ? "Place an elephant. They are the Guest's only way out, so make them hard to reach."
        : `${who} is placing an elephant.`;
    case "starting":
      return isMine ? "You are the Guest. From which of your pawns do you start? " + RISK : `${who} is choosing where to start.`;
    case "rolling":
      return `${who} ${isMine ? "roll" : "rolls"} the dice.`;
    case "moving": {
      const [low, high] = phase.dice;
      if (scene.aids.jump) return isMine ? `A double ${low}! Jump to any other tile. ${RISK}${gift(scene)}` : `${who} rolled a double ${low}, and may jump anywhere.`;
      const roll = `${who} rolled ${low} and ${high}`;
      return isMine ? `${roll}. Where do you go? ${RISK}${gift(scene) || " Only an elephant lets you leave."}` : `${roll}, and is choosing a tile.`;
    }
    case "leaving_or_staying":
      return isMine
        ? `An elephant! Do you leave with ${contents(view.stash)}, or risk them for more?`
        : `${who} found an elephant, and may leave or stay.`;
    case "over":
      return verdict(scene);
  }
}
