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
 * The heading for a step that is on view.
 * @param {import("../contract.js").Told} told
 * @param {number[]} seats Those whose turn it falls in.
 * @param {import("./match.js").Match} match
 */
export function whoPlayed({ actor, by }, seats, match) {
  const { table, names } = match;
  if (by && actor !== "chance") return `${by === "clock" ? "The clock" : "A bot"} played for ${called([actor], names, table.seat)}`;
  if (table.seat === null || !seats.includes(table.seat)) return whoseTurn(seats, match);
  return actor === "chance" ? "Your roll" : "You played";
}

/**
 * The tab's title and icon.
 * @param {string} title The game's.
 * @param {import("./match.js").Match} match
 * @param {boolean} ended Whether the end of the game is on view.
 */
export function drawTab(title, { table }, ended) {
  const news = ended ? verdict(table) : asks(table) && "Your turn";
  const [text, icon] = [news ? `${news} · ${title}` : title, asks(table) ? "/page/icon-turn.svg" : "/page/icon.svg"];
  if (document.title !== text) document.title = text;
  if (byId("icon").getAttribute("href") !== icon) byId("icon").setAttribute("href", icon);
}
