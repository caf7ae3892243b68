// Draws what the visitor knows, and sends its choices to the game in `../lib.rs`.

import load, { Match } from "./pkg/sushi.js";

/**
 * @typedef {{ square: number, suit: string, value: number | null }} Dish
 * @typedef {{ waiter: number | null, tray: string[], order: string[] | null }} Player
 * @typedef {{ view: { squares: number, dishes: Dish[], seats: Player[] }, legal: string[],
 *   log: { text: string, routine?: boolean }[], winners?: number[] }} Perspective
 */

const NAMES = ["You", "Bot"];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const action = /** @type {HTMLSelectElement} */ (byId("action"));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {(view: Perspective["view"], square: number) => HTMLElement} */
function drawSquare({ dishes, seats }, square) {
  const dish = dishes.find((dish) => dish.square === square);
  const face = dish && element("b", `dish ${dish.suit}`, `${dish.suit[0].toUpperCase()}${dish.value ?? "?"}`);
  const waiters = NAMES.filter((_, seat) => seats[seat].waiter === square).join(" ");
  return element("li", "", element("small", "", `${square}`), face ?? element("b", "", "·"), waiters);
}

/** @param {Perspective} perspective */
function draw({ view, legal, log, winners }) {
  const [you, bot] = view.seats.map(({ tray }) => tray.join(" ") || "empty");
  const trays = `Your order: ${view.seats[0].order?.join(" ")}\nYour tray: ${you}\nThe bot's tray: ${bot}`;
  byId("belt").replaceChildren(...Array.from({ length: view.squares }, (_, square) => drawSquare(view, square)));
  byId("status").textContent = winners ? ["Nobody wins.", "You win.", "The bot wins."][winners[0] ?? 0] : trays;
  byId("choice").hidden = legal.length === 0;
  action.replaceChildren(...legal.map((text) => new Option(text)));
  const news = log.filter(({ routine }) => !routine).reverse();
  byId("log").replaceChildren(...news.map(({ text }) => element("li", "", text)));
}

await load();
const game = new Match(crypto.getRandomValues(new BigUint64Array(1))[0], "normal");
draw(JSON.parse(game.perspective()));

byId("hint").addEventListener("click", () => (action.value = game.hint() ?? action.value));
byId("choice").addEventListener("submit", (event) => {
  event.preventDefault();
  game.play(action.value);
  draw(JSON.parse(game.perspective()));
});
