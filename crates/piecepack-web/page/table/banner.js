// Whose turn it is and what is being decided, in the page and in its title.

import { icon } from "../assets.js";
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
export function whoseTurn(seats, { table, names, you }) {
  if (you !== null && seats.includes(you)) return "Your turn";
  if (asks(table) && table.seat !== null && seats.includes(table.seat)) seats = [table.seat];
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
  const { you, names } = match;
  if (by && actor !== "chance") return `${by === "clock" ? "The clock" : "A bot"} played for ${called([actor], names, you)}`;
  if (you === null || !seats.includes(you)) return whoseTurn(seats, match);
  return actor === "chance" ? "Your roll" : "You played";
}

/**
 * The tab's title and icon.
 * @param {string} title The game's.
 * @param {import("./match.js").Match} match
 * @param {boolean} ended Whether the end of the game is on view.
 */
export function drawTab(title, { table, you }, ended) {
  const news = ended ? verdict({ ...table, seat: you }) : asks(table) && "Your turn";
  const [text, href] = [news ? `${news} · ${title}` : title, icon(asks(table) ? "icon-turn" : "icon")];
  if (document.title !== text) document.title = text;
  if (byId("icon").getAttribute("href") !== href) byId("icon").setAttribute("href", href);
}
