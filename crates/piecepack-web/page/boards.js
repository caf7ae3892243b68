// Loading a game's board by its name, or else the general one.

import { adoptStyles } from "./assets.js";

/**
 * @param {import("./schema.js").Game} game
 * @returns {Promise<import("./contract.js").Board>}
 */
export async function loadBoard({ name, own_board }) {
  const folder = own_board ? `games/${name}` : "general";
  adoptStyles(`${folder}/board.css`);
  return await import(`./${folder}/board.js`);
}
