// What is being decided, and the rule for it.

import { describeDish, dishName, dishOn, waiterOf } from "./view.js";

/** @typedef {import("./view.js").Scene} Scene */

/** The turn limit is mentioned once it is this near. */
const FEW_TURNS = 20;

/** @param {Scene} scene */
export function question(scene) {
  const { view, names } = scene;
  const { phase } = view;
  const who = names[view.seat - 1];
  const mine = scene.seat === view.seat;
  const dish = dishOn(view, waiterOf(view));
  switch (phase.name) {
    case "order":
      return "The secret orders are being drawn.";
    case "deal":
      return "The chef is putting the dishes on the belt.";
    case "start":
      return mine ? "Where does your waiter start? On the coins and the die, a blank is 0. A spiral is 1." : `${who} is choosing where to start.`;
    case "roll_off":
      return "Everyone rolls, and the highest goes first.";
    case "turn": {
      const left = scene.aids.turns_left;
      const warning = left === 1 ? " This is the last turn." : left <= FEW_TURNS ? ` The game has ${left} turns left.` : "";
      const ban = view.repaired.includes(view.seat) ? " You repaired last turn, and may not again." : "";
      return (mine ? `What do you do this turn?${ban}` : `${who} is choosing what to do.`) + warning;
    }
    case "roll":
      return mine ? "You roll the die." : `${who} rolls the die.`;
    case "walk":
      return mine ? `You rolled ${phase.most}. Where does your waiter walk?` : `${who} may walk up to ${phase.most}.`;
    case "carry":
      return mine
        ? `You rolled ${phase.most}. Where do you walk on to? You can pick up no more this turn.`
        : `${who} may walk on up to ${phase.most}.`;
    case "push": {
      const pusher = Number(scene.aids.actor);
      if (scene.seat === pusher) return `${who} repaired the belt and rolled ${phase.most}. How far do you push that waiter?`;
      return `${names[pusher - 1]} may push ${mine ? "your" : `${who}’s`} waiter up to ${phase.most}.`;
    }
    case "look": {
      const left = `${phase.left} ${phase.left === 1 ? "look" : "looks"} left`;
      return mine ? `Which dish do you look at? You have ${left}.` : `${who} is looking at dishes, with ${left}.`;
    }
    case "slide":
      return mine ? `You rolled ${phase.most}. Which chain slides, and how far?` : `${who} may slide a chain up to ${phase.most}.`;
    case "pick_up":
      return mine && dish ? `You are beside ${describeDish(scene, dish)}. Do you pick it up?` : `${who} may pick up a dish.`;
    case "return":
      return mine && dish
        ? `It is ${dishName(dish.suit, dish.value)}, which you do not need now. How do you put it back?`
        : `${who} is putting a dish back.`;
    case "over":
      if (phase.winner === null) return "The turns ran out, and nobody delivered.";
      return phase.winner === scene.seat ? "You delivered your order!" : `${names[phase.winner - 1]} delivered the order.`;
  }
}

/** @param {Scene} scene */
export const rule = ({ aids }) => aids.rule;
