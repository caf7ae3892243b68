// The `aids` of a game with no board of its own, as the table crate's src/aids.md describes it.

/** @typedef {import("../pieces.js").Suit} Suit */

/** @typedef {{kind: "tile" | "coin" | "die" | "pawn", suit?: Suit, value?: number, facing?: string, down?: boolean}} Piece */

/**
 * @typedef {object} Place
 * @property {string} label
 * @property {[number, number] | null} cell Its column and row, from 0 at `a1`; null for an area.
 * @property {Piece[]} pieces From the bottom up.
 * @property {string} note
 * @property {number[]} seen_by The other seats that have looked at its top tile.
 * @property {boolean} changed By the last step.
 */

/** @typedef {{action: string, meaning: string, targets: number[]}} Offer */

/** Lines of text, each a list of runs with their tints. @typedef {[string, string][][]} Lines */

/**
 * @typedef {object} Drawing
 * @property {Place[] | null} places
 * @property {boolean} whole_tiles Whether each cell is a tile, and not a quarter of one.
 * @property {Lines | null} picture
 * @property {Lines} scores
 * @property {string | null} question
 * @property {string | null} rule
 * @property {Offer[]} actions
 */

export {};
