// The tables that this browser has joined, and how each stands.

import { Line, Refusal } from "../api.js";
import { openDialog } from "../dialog.js";
import { byId, html, refill } from "../dom.js";
import { linkTo } from "../links.js";
import { allJoined, forget, join } from "../memory.js";
import { file } from "../offline/file.js";
import { discard } from "../offline/storage.js";
import { called, capital, namesOf, verdict } from "../wording.js";

/** How many tables are listed at first, beside those that wait for someone here. */
const BATCH = 3;
const WHEN = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/**
 * The seats of `own` that have a decision to make.
 * @param {import("../schema.js").Table} table
 * @param {number[]} own
 */
const due = ({ waiting_for, seats }, own) => own.filter((seat) => waiting_for.includes(seat) && seats[seat - 1].player === "human");

/**
 * @param {import("../schema.js").Table} table
 * @param {number[]} own The seats that were played here.
 */
function standing(table, own) {
  const seat = own.length === 1 ? own[0] : null;
  if (table.winners) return verdict({ ...table, seat }) + (table.rematch ? ". A rematch is waiting" : "");
  if (table.paused_for.length > 0) return `Paused for ${called(table.paused_for, namesOf(table.seats), seat)}`;
  if (due(table, own).length > 0) return seat ? "Your turn" : `Waiting for ${called(due(table, own), namesOf(table.seats), null)}`;
  if (own.some((seat) => table.seats[seat - 1].player !== "human")) return "A bot is playing your seat";
  return own.length === 0 ? "Watching" : "Under way";
}

/**
 * @param {import("../memory.js").Joined} joined
 * @param {string[]} names
 */
function askWhichSeat({ id, held }, names) {
  const seats = Object.entries(held).map(([seat, token]) =>
    html("a", { class: "button", href: linkTo(id, token) }, html("bdi", {}, names[Number(seat) - 1] ?? `Seat ${seat}`)),
  );
  const warning = html("p", {}, "This browser has opened several seats at this table, and each has its own secrets.");
  const all = html("a", { class: "button", href: linkTo(id, ...Object.values(held)) }, "We share this device");
  openDialog("Which seat is yours?", warning, html("p", { class: "button-row" }, seats, all, html("a", { class: "button quiet", href: linkTo(id) }, "Just watch")));
}

/** @param {import("../memory.js").Joined} joined */
function row(joined) {
  const { id, title, visited, step, held, shared, invitations } = joined;
  const own = Object.keys(held).map(Number);
  const seat = own.length === 1 ? own[0] : null;
  /** @type {string[]} */
  let names = [];
  /** @param {Event} event */
  const enter = (event) => {
    if (own.length < 2 || shared) return;
    event.preventDefault();
    askWhichSeat(joined, names);
  };
  const company = html("span", { class: "company" });
  const news = html("span", { class: "news" });
  const onclick = () => {
    const keyed = own.length > 0 || invitations.some(Boolean);
    const question = file ? "Delete this game for good?" : keyed && "Forget this table? You will need its link to take your seat again.";
    if (question && !confirm(question)) return;
    forget(id);
    discard(id);
    item.remove();
    byId("joined").hidden = byId("tables").childElementCount === 0;
  };
  const item = html(
    "li",
    { hidden: true },
    html("a", { href: linkTo(id, ...(seat || shared ? Object.values(held) : [])), onclick: enter }, html("strong", {}, title), company, html("span", {}, news, html("small", {}, WHEN.format(visited)))),
    html("button", { type: "button", class: "quiet remove", "aria-label": `Forget this table of ${title}`, onclick }, "×"),
  );
  const look = async () => {
    try {
      // With a token, this look would count as coming to the table, and could start its clock.
      /** @type {import("../schema.js").Table} */
      const table = await new Line(id, null).json(`?since=${step}`);
      names = namesOf(table.seats);
      company.textContent = capital(called(names.map((_, index) => index + 1), names, seat));
      news.textContent = standing(table, own);
      if (item.classList.toggle("yours", due(table, own).length > 0)) item.hidden = false;
      if (table.winners && item.isConnected) join(id, { ended: true, visited });
    } catch (error) {
      news.textContent = error instanceof Refusal && error.status === 404 ? "No longer here" : "Not available now";
    }
  };
  return { item, look, mayWait: own.length > 0 && !joined.ended };
}

export async function listTables() {
  // All files on a disk may share one storage.
  const isOurs = (/** @type {{title: string}} */ { title }) => file?.catalogue.games.some((game) => game.title === title) ?? true;
  const rows = allJoined().filter(isOurs).map(row);
  const older = () => rows.filter(({ item }) => item.hidden);
  /** @param {number} count */
  const show = (count) => {
    const shown = older().slice(0, count);
    for (const { item, look } of shown) {
      item.hidden = false;
      look();
    }
    byId("older").hidden = older().length === 0;
    return shown;
  };
  byId("joined").hidden = rows.length === 0;
  byId("older").onclick = () => show(2 * BATCH)[0].item.querySelector("a")?.focus();
  refill(byId("tables"), rows.map(({ item }) => item));
  show(BATCH);
  // A look makes the server load a table, so these take turns.
  for (const { look } of older().filter(({ mayWait }) => mayWait)) await look().then(() => show(0));
}
