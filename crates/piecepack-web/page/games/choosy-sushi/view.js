// The JSON of the `choosy-sushi` crate, and the table's aids.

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
 * @property {number[]} repaired The seats that a house rule bars from repairing next.
 * @property {number} turns How many are finished.
 * @property {number} squares
 * @property {Dish[]} dishes
 * @property {Seat[]} seats
 */

/** @typedef {{split_chains: boolean, layout: string}} Rules */

/**
 * @typedef {{seat: number} & (
 *   {kind: "order" | "choose" | "idle"}
 *   | {kind: "walk", by: number, from: number, to: number}
 *   | {kind: "slide", rear: number, length: number, by: string}
 *   | {kind: "deal" | "start" | "skip", square: number}
 *   | {kind: "return", square: number, suit: Suit, value: number | null, face_up: boolean}
 *   | {kind: "roll" | "roll_off" | "deliver", roll: number, purpose?: unknown, won?: boolean}
 *   | {kind: "sure_delivery"}
 *   | {kind: "repair", corner: number, tile: number}
 *   | {kind: "look" | "pick", square: number, suit: Suit, value: number | null, kept?: boolean}
 * )} Step
 */

/** @typedef {{dishes?: number[][], waiters?: number[][], push?: number, kept?: number, meaning?: string}} Preview */

/**
 * As the table crate's src/aids.md describes them.
 * @typedef {object} Aids
 * @property {{title: string, text: string}} rule
 * @property {string} status
 * @property {string} scoring
 * @property {number[]} values
 * @property {number} order_size
 * @property {number} turns_left
 * @property {number | "chance" | null} actor
 * @property {Record<number, number>} deduced
 * @property {number[]} needed
 * @property {Record<string, Preview>} previews
 */

/** @typedef {import("../../contract.js").Scene<View, Rules, Step, Aids>} Scene */

/** In seat order. @type {Suit[]} */
export const SUITS = ["suns", "moons", "crowns", "arms"];

/** @type {(suit: Suit, value: number) => string} */
export const coinOf = (suit, value) => `${suit[0].toUpperCase()}${value}`;

/** @type {(coin: string) => {suit: Suit, value: number}} */
export const readCoin = (coin) => ({ suit: SUITS["SMCA".indexOf(coin[0])], value: Number(coin[1]) });

/** @type {(suit: Suit, value: number | null) => string} */
export const dishName = (suit, value) => (value === null ? `a dish of ${suit}` : `the ${value} of ${suit}`);

/** The square that is drawn `by` squares on. @type {(view: View, square: number, by: number) => number} */
export const step = ({ squares }, square, by) => (square + by + squares) % squares;

/** @type {(view: View, square: number | null) => Dish | undefined} */
export const dishOn = (view, square) => view.dishes.find((dish) => dish.square === square);

/** The square of the waiter whose turn it is, once the set-up is over. @type {(view: View) => number} */
export const waiterOf = (view) => view.seats[view.seat - 1].waiter ?? 0;

/** What the viewer would keep if it picked it up now. @type {(scene: Scene) => string[]} */
export const needsOf = ({ view, seat }) => (seat && view.seats[seat - 1].needs) || [];

/** @type {(scene: Scene, dish: Dish) => number | null} */
export const knownValue = ({ aids }, dish) => dish.value ?? aids.deduced[dish.id] ?? null;

/** @type {(scene: Scene, coin: string) => Dish | undefined} */
export function findCoin(scene, coin) {
  const { suit, value } = readCoin(coin);
  return scene.view.dishes.find((dish) => dish.suit === suit && knownValue(scene, dish) === value);
}

/** `the 3 of moons, which you need`. @type {(scene: Scene, dish: Dish) => string} */
export const describeDish = (scene, dish) =>
  dishName(dish.suit, knownValue(scene, dish)) + (scene.aids.needed.includes(dish.id) ? ", which you need" : "");

/** The view with its pieces where a preview puts them. @type {(view: View, preview: Preview) => View} */
export function previewed(view, { dishes = [], waiters = [] }) {
  /** @type {(moves: number[][], key: number) => number | undefined} */
  const to = (moves, key) => moves.find(([first]) => first === key)?.[1];
  return {
    ...view,
    dishes: view.dishes.map((dish) => ({ ...dish, square: to(dishes, dish.square) ?? dish.square })),
    seats: view.seats.map((seat) => ({ ...seat, waiter: to(waiters, seat.seat) ?? seat.waiter })),
  };
}
