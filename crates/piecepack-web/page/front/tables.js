// The tables that this browser has joined, and how each stands.

import { Line, Refusal } from "../api.js";
import { byId, html, refill } from "../dom.js";
import { linkTo } from "../links.js";
import { allJoined, forget } from "../memory.js";
import { called, capital, namesOf, verdict } from "../wording.js";

/** A look at a table makes the server load it, so older ones wait to be asked for. */
const BATCH = 3;
const WHEN = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** @param {import("../schema.js").Table} table */
function standing(table) {
  if (table.winners) return verdict(table);
  return table.legal.length > 0 ? "Your turn" : table.seat === null ? "Watching" : "Under way";
}

/** @param {import("../memory.js").Joined} joined */
function row({ id, title, visited, step, held, invitations }) {
  const [token = null] = Object.values(held);
  const company = html("span", { class: "company" });
  const news = html("span", { class: "news" });
  const onclick = () => {
    const keyed = token || invitations.some(Boolean);
    if (keyed && !confirm("Forget this table? You will need its link to take your seat again.")) return;
    forget(id);
    item.remove();
    byId("joined").hidden = allJoined().length === 0;
  };
  const item = html(
    "li",
    {},
    html("a", { href: linkTo(id, token) }, html("strong", {}, title), company, html("span", {}, news, html("small", {}, WHEN.format(visited)))),
    html("button", { type: "button", class: "quiet remove", "aria-label": `Forget this table of ${title}`, onclick }, "×"),
  );
  new Line(id, token).json(`?since=${step}`).then(
    (/** @type {import("../schema.js").Table} */ table) => {
      company.textContent = capital(called(table.seats.map((_, index) => index + 1), namesOf(table.seats), table.seat));
      news.textContent = standing(table);
      item.classList.toggle("yours", table.legal.length > 0);
    },
    (error) => (news.textContent = error instanceof Refusal && error.status === 404 ? "No longer here" : "Not available now"),
  );
  return item;
}

export function listTables() {
  const waiting = allJoined();
  const list = byId("tables");
  /** @param {number} count */
  const show = (count) => {
    const rows = waiting.splice(0, count).map(row);
    list.append(...rows);
    byId("older").hidden = waiting.length === 0;
    return rows;
  };
  byId("joined").hidden = waiting.length === 0;
  byId("older").onclick = () => show(2 * BATCH)[0].querySelector("a")?.focus();
  refill(list);
  show(BATCH);
}
