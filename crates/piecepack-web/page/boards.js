// Loading a game's board by its name, or else the general one.

import { html } from "./dom.js";

/**
 * Resolves once the styles are in, so that nothing is drawn bare.
 * @param {import("./schema.js").Game} game
 * @returns {Promise<import("./contract.js").Board>}
 */
export async function loadBoard({ name, own_board }) {
  const folder = new URL(own_board ? `./games/${encodeURIComponent(name)}/` : "./general/", import.meta.url);
  const styled = new Promise((onload, onerror) => {
    document.head.append(html("link", { rel: "stylesheet", href: `${folder}board.css`, onload, onerror }));
  });
  const [board] = await Promise.all([import(`${folder}board.js`), styled]);
  return board;
}
