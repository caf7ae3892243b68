// The JSON of the `choosy-sushi` crate, and what a viewer can read from it.

/** @typedef {"suns" | "moons" | "crowns" | "arms"} Suit */

/**
 * @typedef {object} Dish
 * @property {number} id
 * @property {number} square
 * @property {Suit} suit
 * @property {number | null} value Null unless the viewer has seen it.
 * @property {boolean} face_up
 * @property {number[]} looked_at_by
 * @property {number[]} refused_by
 */

/**
 * Coins are written like `M3`. `order` and `needs` are null where they are secret.
 * @typedef {object} Seat
 * @property {number} seat
 * @property {Suit} suit
 * @property {number | null} waiter
 * @property {string[]} tray
 * @property {string[] | null} order
 * @property {string[] | null} needs
 */

/**
 * @typedef {{name: "order" | "deal" | "start" | "roll_off" | "turn" | "pick_up" | "return"}
 *   | {name: "roll", purpose: string | {repair: string}}
 *   | {name: "walk" | "slide" | "push" | "carry", most: number}
 *   | {name: "look", left: number, looked: number[]}
 *   | {name: "over", winner: number | null}} Phase
 */

/**
 * @typedef {object} View
 * @property {"standard" | "easy" | "hard"} variant
 * @property {Phase} phase
 * @property {number} seat Whose turn it is.
 * @property {number} turns How many are finished.
 * @property {number} squares
 * @property {Dish[]} dishes
 * @property {Seat[]} seats
 */

/** @typedef {{belt: "clockwise" | "either", split_chains: boolean, layout: string, turn_limit: number}} Rules */

/**
 * @typedef {{seat: number} & (
 *   {kind: "order" | "choose" | "idle" | "walk" | "slide"}
 *   | {kind: "deal" | "start" | "skip" | "return", square: number}
 *   | {kind: "roll" | "roll_off" | "deliver", roll: number}
 *   | {kind: "repair", corner: number, tile: number}
 *   | {kind: "look" | "pick", square: number, suit: Suit, value: number | null, kept?: boolean}
 * )} Step
 */

/** @typedef {import("../../contract.js").Scene<View, Rules, Step>} Scene */

/** In seat order. @type {Suit[]} */
export const SUITS = ["suns", "moons", "crowns", "arms"];

/** @type {(suit: Suit, value: number) => string} */
export const coinOf = (suit, value) => `${suit[0].toUpperCase()}${value}`;

/** @type {(coin: string) => {suit: Suit, value: number}} */
export const readCoin = (coin) => ({ suit: SUITS["SMCA".indexOf(coin[0])], value: Number(coin[1]) });

/** @type {(suit: Suit, value: number | null) => string} */
export const dishName = (suit, value) => (value === null ? `a dish of ${suit}` : `the ${value} of ${suit}`);

/** The values that are in play. @type {(view: View) => number[]} */
export const valuesOf = (view) => (view.variant === "easy" ? [1, 2, 3, 4] : [0, 1, 2, 3, 4, 5]);

/** @type {(view: View, square: number | null) => Dish | undefined} */
export const dishOn = (view, square) => view.dishes.find((dish) => dish.square === square);

/** The square of the waiter whose turn it is, once the set-up is over. @type {(view: View) => number} */
export const waiterOf = (view) => view.seats[view.seat - 1].waiter ?? 0;

/** What the viewer would keep if it picked it up now. @type {(scene: Scene) => string[]} */
export const needsOf = ({ view, seat }) => (seat && view.seats[seat - 1].needs) || [];

/**
 * The values that a dish may have, given the others of its suit that the viewer has seen.
 * @param {View} view
 * @param {Dish} dish
 */
function possibleValues(view, dish) {
  if (dish.value !== null) return [dish.value];
  const seen = view.dishes.flatMap(({ suit, value }) => (value === null ? [] : coinOf(suit, value)));
  seen.push(...view.seats.flatMap(({ tray }) => tray));
  return valuesOf(view).filter((value) => !seen.includes(coinOf(dish.suit, value)));
}

/**
 * A dish's value, if the viewer has seen it or all the others of its suit.
 * @param {View} view
 * @param {Dish} dish
 */
export function knownValue(view, dish) {
  const values = possibleValues(view, dish);
  return values.length === 1 ? values[0] : null;
}

/** @type {(view: View, coin: string) => Dish | undefined} */
export const findCoin = (view, coin) =>
  view.dishes.find((dish) => {
    const value = knownValue(view, dish);
    return value !== null && coinOf(dish.suit, value) === coin;
  });

/**
 * Whether the viewer needs a dish now, as far as the values that it has seen can tell.
 * @param {Scene} scene
 * @param {Dish} dish
 * @returns {"yes" | "no" | "maybe"}
 */
export function isNeeded(scene, dish) {
  const values = possibleValues(scene.view, dish);
  if (!values.some((value) => needsOf(scene).includes(coinOf(dish.suit, value)))) return "no";
  return values.length === 1 ? "yes" : "maybe";
}

/** `the 3 of moons, which you need`. @type {(scene: Scene, dish: Dish) => string} */
export const describeDish = (scene, dish) =>
  dishName(dish.suit, knownValue(scene.view, dish)) + (isNeeded(scene, dish) === "yes" ? ", which you need" : "");
