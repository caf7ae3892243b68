// The table page: finds the viewer's seat, and lets them in or says why not.

import { Line, Refusal, explain, json } from "../api.js";
import { loadBoard } from "../boards.js";
import { byId, html, refill } from "../dom.js";
import { HOME } from "../links.js";
import { file } from "../offline/file.js";
import { backoff, pause } from "../timing.js";
import { read } from "./feed.js";
import { Room } from "./room.js";
import { share } from "./sharing.js";

/** @type {Record<number, [string, string]>} */
const BARRED = {
  401: ["This link opens no seat", "Either its person has left the table for good, or it was cut short when it was copied."],
  404: ["There is no such table", file ? "This browser does not keep it." : "Check that the link is whole, and that it is for this server."],
  500: ["This table is damaged", "It cannot be read. Other tables are not affected."],
};

/**
 * Moves the token from the address, where it could be shared by accident, to this tab's history
 * entry. That outlives a reload, needs no storage, and lets each tab hold a seat of its own.
 * @returns {string | null}
 */
function claimToken() {
  // Chat programs leave punctuation on the end of a link.
  const given = location.hash.replace(/[^\w-]/g, "");
  const token = given || (history.state?.token ?? null);
  history.replaceState({ ...history.state, token }, "", location.href.replace(/#.*/, ""));
  return token;
}

/**
 * @param {Line} line
 * @param {Refusal} refusal
 */
function bar(line, refusal) {
  const [title, advice] = BARRED[refusal.status] ?? ["The table cannot be opened", ""];
  const watch = () => {
    history.replaceState(null, "");
    location.reload();
  };
  refill(
    byId("doorway"),
    html("h2", {}, title),
    html("p", {}, advice),
    html("p", { class: "fine" }, explain(refusal)),
    html(
      "p",
      { class: "button-row" },
      refusal.status === 401 && line.token && html("button", { type: "button", onclick: watch }, "Watch instead"),
      html("a", { class: "button primary", href: HOME }, "Go to the games"),
    ),
  );
  byId("doorway").hidden = false;
  byId("room").hidden = byId("tools").hidden = true;
  document.title = `${title} · piecepack`;
  document.body.dataset.state = "offline";
}

/** @param {Line} line */
async function arrive(line) {
  for (let failures = 0; ; failures++) {
    try {
      if (line.token?.includes("-")) await share(line, line.token.split("-").filter(Boolean));
      return await Promise.all([read(line, 0), /** @type {Promise<import("../schema.js").Catalogue>} */ (json("/games"))]);
    } catch (error) {
      if (error instanceof Refusal && error.status !== 429) return bar(line, error);
      refill(byId("doorway"), html("h2", {}, "Setting the table…"), html("p", {}, explain(error), " Trying again."));
      await pause(error instanceof Refusal ? error.wait : backoff(failures));
    }
  }
}

/** @param {Line} line */
async function enter(line) {
  const arrival = await arrive(line);
  if (!arrival) return;
  const [reading, { games, levels }] = arrival;
  const game = games.find(({ name }) => name === reading.table.game);
  const board = game && (await loadBoard(game).catch(reportError));
  if (!game || !board) {
    const again = html("button", { type: "button", class: "primary", onclick: () => location.reload() }, "Try again");
    return refill(byId("doorway"), html("h2", {}, "The board did not load"), again);
  }
  byId("doorway").hidden = true;
  byId("room").hidden = byId("tools").hidden = false;
  bar(line, await new Room({ line, game, levels, board }, reading).run());
}

/** @param {string} id */
export function sitDown(id) {
  byId("home").setAttribute("href", HOME);
  // Another tab may have been closed while its bots were thinking.
  addEventListener("focus", () => file?.playBots(id));
  file?.playBots(id);
  return enter(new Line(id, claimToken()));
}
