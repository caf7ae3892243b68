// The objects of the HTTP API, as docs/server.md describes them.

/** @typedef {import("./contract.js").Told} Told */

/**
 * @typedef {"flag" | {integer: [number, number]} | {choice: string[]} | {text: number}
 *   | {list: [number, Kind]} | {table: OptionSpec[]}} Kind
 */

/** @typedef {{key: string, help: string, kind: Kind, house_rule: boolean}} OptionSpec */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} introduction
 * @property {OptionSpec[]} options
 * @property {Record<string, any>} defaults
 * @property {{name: string, players: number, rules: Record<string, any>}[]} presets
 * @property {number} players
 * @property {boolean} own_board
 * @property {any} cover
 */

/** @typedef {{games: Game[], levels: string[]}} Catalogue */

/**
 * @typedef {object} Seat
 * @property {string | null} name
 * @property {string} player
 * @property {string | null} level
 * @property {boolean} human
 * @property {boolean} awaited
 * @property {boolean} timed_out
 * @property {{step: number, by: "bot" | "clock" | null}[]} stand_ins
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {any} rules
 * @property {number} step
 * @property {number | "chance" | null} to_act
 * @property {string[]} legal
 * @property {any} view
 * @property {any} aids
 * @property {Told[]} log
 * @property {number} since
 * @property {number | null} seat
 * @property {Seat[]} seats
 * @property {number[]} waiting_for
 * @property {number[]} paused_for
 * @property {string | null} early
 * @property {boolean} placing
 * @property {number | null} last_choice
 * @property {Line[]} news
 * @property {boolean} [private]
 * @property {boolean} can_undo
 * @property {number} undos
 * @property {number | null} clock
 * @property {number | null} deadline
 * @property {boolean} seeded
 * @property {string | null} rematch
 * @property {number[]} [winners]
 * @property {number[]} [scores]
 */

/** @typedef {{game: string, names: (string | null)[], players: (string | null)[] | null, to_act: Table["to_act"]}} Pasted */

/** @typedef {Told & {view: any, aids: any}} Step */

/** @typedef {{step: number, action: string, actions: {action: string, win: number, words: string, why: string}[]}} Hint */

/**
 * One of a seat's choices, beside the best that was found.
 * @typedef {object} Judgement
 * @property {number} step How many steps came before it.
 * @property {string} words
 * @property {number} win
 * @property {string} best_words
 * @property {string} best_why
 * @property {number} best_win
 */

/**
 * @typedef {object} Review
 * @property {Judgement[]} decisions
 * @property {number[]} mistakes Their steps, the costliest first.
 * @property {number} result
 * @property {string} summary
 */

/**
 * A line of the news.
 * @typedef {object} Line
 * @property {number} step
 * @property {number | null} seat
 * @property {string} text
 * @property {number | null} from
 */

export {};
