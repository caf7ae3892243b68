// The rule for each phase, under this table's options.

import { COLOURS, ITEMS } from "./view.js";
import { counted, list } from "./wording.js";

/** @typedef {import("./view.js").Rules} Rules */

/** @param {Rules} rules */
export function scoring({ points, combos }) {
  const honey = points.honey === 1 ? "its face value" : `${points.honey} times its face value`;
  const items = list(ITEMS.map((item, index) => `${item} (${COLOURS[index]} cubes)`));
  return [
    `A cube scores ${counted(points.nectar, "point")}, or ${points.nectar * points.own_nectar_factor} if it is your own colour;`,
    `an elephant ${points.elephant}; honey in hand ${honey}; and a magic item ${points.item}. The items are the ${items}.`,
    ...combos.map((combo) => `Holding the ${list(combo.items)} (${combo.name}) adds ${combo.bonus}.`),
    "After four rounds the highest score wins, then the most cash; seats still level share the win.",
  ].join(" ");
}

/** @type {(title: string, ...sentences: string[]) => {title: string, text: string}} */
const titled = (title, ...sentences) => ({ title, text: sentences.join(" ") });

/**
 * @param {import("./view.js").Scene} scene
 * @returns {{title: string, text: string}}
 */
export function rule({ view, rules }) {
  switch (view.phase.name) {
    case "choosing_divider":
    case "stacking":
      return titled(
        "Dividing the honey",
        "The divider deals the discarded honey discs, highest first, into one stack for each player.",
        "Stacks may be uneven, or empty. They are then sold in number order, and each seat may buy only one.",
        "The divider bids last. The first divider is drawn by lot; later it is the last Guest.",
      );
    case "bidding":
      return titled(
        "The auction",
        "Honey wears down Nimskill's will, and what you keep of it scores.",
        "Seats that have not bought a stack this round take turns to bid or pass.",
        "A first bid may be 0, a later one must be higher, and a pass is final for that stack.",
        "When all the others have passed, the highest bidder pays and takes the discs.",
        "A stack that nobody bids on is discarded. Cash never comes back, and at the end it only breaks ties.",
      );
    case "picking":
    case "spending":
      return titled(
        "Tempting Nimskill",
        `Nimskill starts each round with a will of ${rules.will_power}.`,
        "In each set, every seat that holds honey picks a disc in secret.",
        "The discs are shown, and spent from the lowest to the highest, each taking its value off the will.",
        "Whoever brings the will to 0 is the Guest, and goes into the mousehole.",
        `Discs not yet spent ${rules.unplayed_honey === "discarded" ? "are discarded" : "go back to their owners"}.`,
      );
    case "declaring":
    case "flipping_shields":
    case "out_of_honey":
      return titled(
        "Shields",
        "If will remains after your disc, you declare how many of Nimskill's shields to flip.",
        "Each takes 1, 2 or 3 more off the will; there are ten of each in a round.",
        "Shields cost nothing, but one that fails to break the will leaves less for the next seat to break.",
        "The first seat of a set may declare up to 4, and each later seat at most one fewer than the seat before it declared.",
        "If nobody holds honey, the seats flip one shield each in turn, from the divider.",
      );
    case "flipping_tiles":
    case "drawing_nectar":
      return titled(
        "Laying the tiles",
        "The 36 tiles start red (dotted). From the Guest, the seats take turns to turn one blue (striped), until 18 are;",
        "then each tile gets a random cube of nectar. The Guest must change colour with every move along a row or a column,",
        "so mixed lines are safe for it, and lines of one colour are dead ends.",
      );
    case "placing_pawns":
      return titled(
        "Pawns",
        "From the Guest, each seat places its three pawns. The Guest will start from one of its own.",
        "If it lands on the pawn of a Hopeful (any other seat), that Hopeful takes the magic item of that tile's cube colour,",
        `from whoever has it: ${list(ITEMS.map((item, index) => `the ${item} for ${COLOURS[index]}`))}.`,
        `Each scores ${rules.points.item}.`,
      );
    case "placing_elephants":
      return titled(
        "Elephants",
        "The Hopefuls take turns to place elephants on tiles with no pawn: three in all, or every unowned one in round 4.",
        `Each scores ${rules.points.elephant} for the Guest. They are its only way out, so Hopefuls put them where they are hard to reach.`,
      );
    case "starting":
    case "rolling":
    case "moving":
      return titled(
        "The Guest's visit",
        "The Guest keeps one of its pawns, and rolls two dice.",
        "It moves exactly one die's number of tiles along a row or a column, wrapping round the edges,",
        "and must land on a tile of the other colour that still has its cube. That cube goes to its stash, and it rolls again.",
        "A single 6 never moves, but a double 6 jumps to any other tile.",
        "A roll with no move expels the Guest, and the stash is lost. Only an elephant lets it leave.",
      );
    case "leaving_or_staying":
      return titled(
        "Leaving or staying",
        "An elephant goes to the stash too, and only then may the Guest leave, which makes the stash its own for good and ends the round.",
        "If it stays, it must reach another elephant to get out.",
        "Being expelled loses the stash, but not earlier winnings or magic items.",
      );
    case "over":
      return titled("Scoring", scoring(rules));
  }
}
