// The games to pick from.

import { loadBoard } from "../boards.js";
import { html } from "../dom.js";

/** @typedef {import("../schema.js").Game} Game */

/**
 * @typedef {object} Box
 * @property {Game} game
 * @property {import("../contract.js").Board} board
 * @property {[number, number]} players The fewest seats and the most.
 */

/**
 * @param {Game} game
 * @returns {Promise<Box>}
 */
async function box(game) {
  const kind = game.options.find(({ key }) => key === "players")?.kind;
  const range = typeof kind === "object" && "integer" in kind && kind.integer;
  return { game, board: await loadBoard(game), players: range || [game.players, game.players] };
}

/**
 * A game whose board does not load is left out, and the others can still be played.
 * @param {Game[]} games
 */
export async function loadBoxes(games) {
  const boxes = await Promise.all(games.map((game) => box(game).catch(reportError)));
  return boxes.flatMap((loaded) => loaded || []);
}

/**
 * @param {Box} box
 * @param {boolean} checked
 * @param {() => void} onchange
 */
export function card({ game, board, players: [fewest, most] }, checked, onchange) {
  const about = `about-${game.name}`;
  return html(
    "label",
    { class: "game" },
    html("span", { class: "cover", "aria-hidden": "true" }, board.cover(game)),
    html(
      "span",
      { class: "game-head" },
      html("input", { type: "radio", name: "game", checked, onchange, "aria-label": game.title, "aria-describedby": about }),
      html("strong", {}, game.title),
      html("small", {}, `${fewest < most ? `${fewest}–` : ""}${most} ${most > 1 ? "players" : "player"}`),
    ),
    html("span", { class: "about", id: about }, game.introduction),
  );
}
