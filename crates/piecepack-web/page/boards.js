// Loading a game's board by its name.

import { html } from "./dom.js";

/**
 * Resolves once the styles are in, so that nothing is drawn bare.
 * @param {string} name
 * @returns {Promise<import("./contract.js").Board>}
 */
export async function loadBoard(name) {
  const folder = new URL(`./games/${encodeURIComponent(name)}/`, import.meta.url);
  const styled = new Promise((onload, onerror) => {
    document.head.append(html("link", { rel: "stylesheet", href: `${folder}board.css`, onload, onerror }));
  });
  const [board] = await Promise.all([import(`${folder}board.js`), styled]);
  return board;
}
