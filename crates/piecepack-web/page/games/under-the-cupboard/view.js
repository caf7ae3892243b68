// The game's JSON, and the little that is read straight from it.

/** @typedef {"red" | "yellow" | "brown" | "blue" | "green"} Colour */
/** @typedef {"dragon" | "onion" | "head" | "square" | "chair"} Item */
/** @typedef {{nectar: Record<Colour, number>, elephants: number}} Haul */
/** @typedef {{seat: number, place: string}} Pawn */
/** @typedef {{cell: string, tile: "red" | "blue", cube: Colour | null, pawn: number | null, elephant: boolean}} Tile */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {Colour} colour
 * @property {number} cash
 * @property {number[]} hand Rising. A pick stays here until it is spent.
 * @property {Haul} winnings
 * @property {Item[]} items
 * @property {boolean} picked Whether its pick lies face down.
 * @property {number | null} pick
 * @property {{total: number}} score
 */

/**
 * @typedef {object} Sale
 * @property {"bidding"} name
 * @property {number} stack
 * @property {number} seat
 * @property {{seat: number, amount: number} | null} high
 * @property {number[]} bidders
 * @property {number[]} buyers
 */

/**
 * `spending` is the board's own: the moments within a step at which a set's discs are spent.
 * @typedef {Sale
 *   | {name: "choosing_divider" | "drawing_nectar" | "spending" | "over"}
 *   | {name: "stacking", seat: number, disc: number}
 *   | {name: "picking" | "out_of_honey" | "starting", seat: number}
 *   | {name: "declaring", seat: number, most: number, unspent: number[]}
 *   | {name: "flipping_shields", seat: number, declared: number, left: number, unspent: number[]}
 *   | {name: "flipping_tiles" | "placing_pawns" | "placing_elephants", seat: number, left: number}
 *   | {name: "rolling" | "leaving_or_staying", guest: Pawn}
 *   | {name: "moving", guest: Pawn, dice: number[]}} Phase
 */

/**
 * @typedef {object} View
 * @property {number} round
 * @property {Phase} phase
 * @property {number | null} divider
 * @property {number | null} guest
 * @property {number | null} resting The last Guest, while a house rule keeps it out of the sets.
 * @property {Player[]} seats
 * @property {number[]} discard
 * @property {{stack: number, discs: number[]}[]} stacks
 * @property {number} will
 * @property {Record<string, number>} shields How many of each value are face down.
 * @property {Tile[]} grid
 * @property {string[]} targets
 * @property {Haul} stash
 */

/**
 * @typedef {object} Rules
 * @property {number} will_power
 * @property {{item: number}} points
 */

/**
 * The facts that the board draws. It passes over the others.
 * @typedef {{kind: "round_began" | "offered" | "honey_ran_out"}
 *   | {kind: "income_paid", amount: number}
 *   | {kind: "income_capped", seat: number, amount: number}
 *   | {kind: "bid", seat: number, amount: number}
 *   | {kind: "stacked", seat: number, disc: number, stack: number}
 *   | {kind: "passed" | "picked" | "admitted" | "elephant_stashed" | "stayed", seat: number}
 *   | {kind: "sold", seat: number, stack: number, price: number}
 *   | {kind: "unsold", stack: number}
 *   | {kind: "shown", seat: number, disc: number}
 *   | {kind: "spent", seat: number, disc: number, will: number}
 *   | {kind: "declared", seat: number, shields: number}
 *   | {kind: "shield_flipped", seat: number, shield: number, will: number}
 *   | {kind: "tile_flipped" | "pawn_placed" | "elephant_placed" | "started", seat: number, cell: string}
 *   | {kind: "nectar_drawn", cell: string}
 *   | {kind: "rolled", dice: number[]}
 *   | {kind: "moved", seat: number, from: string, to: string}
 *   | {kind: "item_taken", seat: number, item: Item, from: number | null}
 *   | {kind: "cube_stashed", colour: Colour}
 *   | {kind: "left" | "expelled", seat: number, stash: Haul}} Fact
 */

/**
 * As the table crate's src/aids.md describes them.
 * @typedef {object} Aids
 * @property {{title: string, text: string}} rule
 * @property {string} status
 * @property {string} scoring
 * @property {number} rounds
 * @property {"first" | "last"} divider_bids
 * @property {[Colour, Item][]} prizes
 * @property {{seat: number, rank: number, points: [number, string][]}[]} standings
 * @property {boolean} on_cash
 * @property {number} stash_points
 * @property {boolean} jump
 * @property {Record<string, {brief: string, meaning: string} | undefined>} previews
 */

/** @typedef {import("../../contract.js").Scene<View, Rules, {facts: Fact[]}, Aids>} Scene */
/** @typedef {"auction" | "cupboard" | "mousehole" | "end"} Room */

export const SIDE = 6;

/** In seat order. @type {Colour[]} */
export const COLOURS = ["red", "yellow", "brown", "blue", "green"];

/** In the order of their colours. @type {Item[]} */
export const ITEMS = ["dragon", "onion", "head", "square", "chair"];

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {Haul} haul */
export const cubesIn = (haul) => sum(Object.values(haul.nectar));

/**
 * A cell's column and row, from 0.
 * @param {string} cell
 * @returns {[number, number]}
 */
export const placeOf = (cell) => ["abcdef".indexOf(cell[0]), Number(cell[1]) - 1];

/**
 * The index in the grid of a column and row, which wrap round the edges.
 * @param {number} column
 * @param {number} row
 */
export const indexAt = (column, row) => ((row + SIDE) % SIDE) * SIDE + ((column + SIDE) % SIDE);

/**
 * @param {View} view
 * @returns {Room}
 */
export function roomOf({ phase, guest }) {
  if (phase.name === "over") return "end";
  if (["choosing_divider", "stacking", "bidding"].includes(phase.name)) return "auction";
  return guest === null ? "cupboard" : "mousehole";
}

/** The seats from first to last. @param {Scene} scene */
export const standings = ({ view, aids }) => aids.standings.map((standing) => ({ ...standing, player: view.seats[standing.seat - 1] }));
