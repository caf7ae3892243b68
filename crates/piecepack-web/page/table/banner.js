// Whose turn it is and what is being decided, in the page and in its title.

import { byId, refill } from "../dom.js";
import { called, verdict } from "../wording.js";
import { asks } from "./match.js";

/**
 * @param {string} id
 * @param {(Node | string)[]} content
 */
function say(id, content) {
  // A screen reader would read out the same words again.
  const text = content.map((part) => (typeof part === "string" ? part : part.textContent)).join("");
  if (byId(id).textContent !== text) refill(byId(id), content);
}

/**
 * @param {string} turn
 * @param {(Node | string)[]} question
 */
export function drawBanner(turn, question) {
  say("turn", [turn]);
  say("question", question);
}

/**
 * @param {number[]} seats Those that are to play.
 * @param {import("./match.js").Match} match
 */
export function whoseTurn(seats, { table, names }) {
  if (table.seat !== null && seats.includes(table.seat)) return "Your turn";
  if (seats.length === 0) return "The game goes on";
  const who = called(seats, names, null);
  return seats.length === 1 ? `${who}'s turn` : `Waiting for ${who}`;
}

/**
 * @param {string} title The game's.
 * @param {import("./match.js").Match} match
 */
export function drawTitle(title, { table, over }) {
  const news = over ? verdict(table) : asks(table) && "Your turn";
  document.title = news ? `${news} · ${title}` : title;
}
