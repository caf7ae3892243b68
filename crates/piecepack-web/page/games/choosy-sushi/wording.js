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
      return mine ? "Where does your waiter start?" : `${who} is choosing where to start.`;
    case "roll_off":
      return "Everyone rolls, and the highest goes first.";
    case "turn": {
      const left = scene.rules.turn_limit - view.turns;
      const warning = left === 1 ? " This is the last turn." : left <= FEW_TURNS ? ` The game has ${left} turns left.` : "";
      return (mine ? "What do you do this turn? A roll is 0 to 5." : `${who} is choosing what to do.`) + warning;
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
      const pusher = (view.seat % view.seats.length) + 1;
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

/** @type {(scene: Scene) => Record<string, {title: string, text: string}>} */
function rulebook({ view, rules }) {
  const aim =
    view.variant === "easy"
      ? "You need the 1, 2, 3 and 4 of your own suit, in that order."
      : "Your order is a secret: one dish of each suit.";
  const ways = rules.belt === "either" ? "either way" : "only towards higher squares";
  const parts = rules.split_chains ? "and the leading part of one may slide off alone" : "and only whole";
  return {
    start: {
      title: "Setting up",
      text: `${aim} The dishes show their suits but hide their values. Each waiter starts at a corner tile${view.variant === "hard" ? " or an end tile" : ""}, and waiters may share a square. The highest roll goes first. A blank is 0, and an ace (a suit on the die, a spiral on a coin) is 1.`,
    },
    turn: {
      title: "A turn",
      text: `${aim} Do one thing, and roll for it. Move: walk, and pick up the dish beside you. Monitor: look at dishes anywhere. Run the belt: slide a chain of dishes, and pick up. Repair: swap a corner tile with another, and be pushed. With four dishes on your tray, deliver: roll the value of a dish of your own suit on it, and you win.`,
    },
    move: {
      title: "Moving",
      text: "Walk your waiter up to the roll, either way, or stay. Waiters pass each other and share squares. If a dish is then beside your waiter, you may pick it up.",
    },
    monitor: {
      title: "Monitoring the dishes",
      text: "Look at as many different dishes as you rolled, one at a time. The others see which you chose, but not their values. Each goes back face down, and its value stays noted on it as it moves.",
    },
    run: {
      title: "Running the belt",
      text: `Slide one chain (two or more dishes in an unbroken line) up to the roll, or none. It must stop before it hits another dish. Chains slide ${ways}, ${parts}. If a dish is then beside your waiter, you may pick it up.`,
    },
    repair: {
      title: "Repairing the belt",
      text: "A corner tile changes places with any other tile, and dishes and waiters ride along. The repairer rolls, and the next seat pushes the repairer’s waiter up to that many squares away from that corner. Nothing is picked up.",
    },
    carry: {
      title: "Picking up a dish",
      text: "Picking up a dish shows you its value. If you need it, it goes on your tray for all to see, and you roll and may walk on. If not, you put it back, face up or face down as you like, and everyone knows that you refused it.",
    },
    deliver: {
      title: "Delivering",
      text: `With four dishes on your tray, roll. You win if your tray holds the dish of your own suit with that value; if not, you can try again next turn. If nobody has delivered by turn ${rules.turn_limit}, nobody wins.`,
    },
  };
}

/** The page of the rulebook for each phase but a roll, whose purpose names its page. */
const PAGES = {
  order: "start",
  deal: "start",
  start: "start",
  roll_off: "start",
  turn: "turn",
  walk: "move",
  look: "monitor",
  slide: "run",
  push: "repair",
  pick_up: "carry",
  carry: "carry",
  return: "carry",
  over: "deliver",
};

/** @param {Scene} scene */
export function rule(scene) {
  const { phase } = scene.view;
  if (phase.name !== "roll") return rulebook(scene)[PAGES[phase.name]];
  return rulebook(scene)[typeof phase.purpose === "string" ? phase.purpose : "repair"];
}
