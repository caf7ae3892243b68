// What the table page and a game's board promise each other. A game's board is the module
// `games/NAME/board.js`, with its styles in `games/NAME/board.css`. A game with no such folder gets
// the board in `general/`.

/**
 * One step, as the viewer saw it.
 * @template [Event=any]
 * @typedef {object} Told
 * @property {number | "chance"} actor
 * @property {string} text
 * @property {Event} event
 * @property {boolean} [routine] One of a long run of set-up steps.
 * @property {"bot" | "clock" | null} [by] Who chose it in place of the seat's own person.
 */

/**
 * All that a board needs to draw a position.
 * @template [View=any], [Rules=any], [Event=any], [Aids=any]
 * @typedef {object} Scene
 * @property {View} view In a replay it is the referee's, with every secret.
 * @property {Aids} aids All that follows from the view by the rules. A board works out no rule itself.
 * @property {Rules} rules
 * @property {number | null} seat The viewer's seat; null for a spectator and in a replay.
 * @property {string[]} names What to call each seat, from seat 1. They are users' text.
 * @property {string[]} legal The viewer's actions; none while steps are being shown or sent.
 * @property {number[]} waitingFor The seats that have a decision to make.
 * @property {string | null} early The viewer's secret pick, while it waits for its place.
 * @property {string | null} advised The action of a hint, to point out.
 * @property {Told<Event> | null} told The step that led here from the last scene, if just one did.
 * @property {() => Told<Event>[]} past The last steps that led here, as far as they are known.
 * @property {number} pace Milliseconds that its animation may take; 0 for none.
 */

/**
 * What a board is given.
 * @typedef {object} Host
 * @property {HTMLElement} stage For the board itself, and its size container. What a decision needs must fit it; the rest may scroll.
 * @property {HTMLElement} controls For the buttons of the decision, in a bar that is always on view.
 * @property {(action: string) => void} play Sends one of `legal`.
 */

/**
 * The exports of a game's `board.js`.
 * @typedef {object} Board
 * @property {(host: Host) => (scene: Scene) => Promise<void>} mount Gives the function that draws a
 *   scene, and resolves when its animation ends. The same position may be drawn again at any time.
 * @property {(scene: Scene) => {title: string, text: string}} rule The rule for this phase.
 * @property {(scene: Scene) => HTMLElement} scores Each seat's score, and how it is made up.
 * @property {(told: Told) => boolean} [hasResult] Whether a step needs more time to be read.
 * @property {(seat: number) => SVGElement} marker A seat's pawn, to stand beside its name.
 * @property {(game: import("./schema.js").Game) => SVGElement} cover A picture of the game, 3 wide by 2 high, for the front page.
 */

export {};
