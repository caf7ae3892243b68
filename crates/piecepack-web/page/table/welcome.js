// What a visitor is told on arriving.

import { openDialog } from "../dialog.js";
import { html } from "../dom.js";
import { linkTo, ownLink } from "../links.js";
import { join, joined, recall, remember } from "../memory.js";
import { file } from "../offline/file.js";

/**
 * Notes the table in this browser's list, and says what a visitor should know.
 * @param {import("./room.js").Setting} setting
 * @param {import("./match.js").Match} match
 * @param {import("./notices.js").Notices} notes
 */
export async function welcome({ line, game }, match, notes) {
  const { table, names, over } = match;
  const { held } = joined(line.id);
  if (table.seat !== null && line.token) held[table.seat] = line.token;
  join(line.id, { title: game.title, step: table.step, held: { ...held, ...Object.fromEntries(line.shared) }, shared: line.shared.size > 0 });

  if (table.seat === null && !match.hasOnlyBots) {
    const seats = Object.entries(held).map(([seat, token]) =>
      html("a", { class: "button", href: linkTo(line.id, token) }, "Play as ", html("bdi", {}, names[Number(seat) - 1])),
    );
    notes.show("watching", [html("p", {}, "You are watching."), ...seats]);
  }
  if (table.seeded && !file) {
    const warning = "Whoever opened this table chose its seed or its position. Assume that they can foresee the dice and know every secret.";
    notes.show("seeded", [html("p", {}, warning)], { label: "Noted" });
  }
  if (table.seat !== null && !over && !file) offerLink(line, table.seat, notes);
  const key = `introduced:${game.name}`;
  // Someone who comes back needs the news more.
  if (over || recall(key) || table.last_choice !== null) return;
  // The table's options may change the aim, but the usual one is better than none.
  const aim = await line.json("/manual").then((answer) => answer.introduction, () => game.introduction);
  notes.show("aim", [html("h2", {}, "The aim"), html("p", {}, aim)], { label: "Got it", closed: () => remember(key, true) });
}

/**
 * The address holds no token, and a browser may clear its storage: Safari does after seven days.
 * @param {import("../api.js").Line} line
 * @param {number} seat
 * @param {import("./notices.js").Notices} notes
 */
function offerLink({ id, tokens }, seat, notes) {
  if (joined(id).reminded.includes(seat)) return;
  const closed = () => join(id, { reminded: [...joined(id).reminded, seat] });
  const onclick = () => {
    closed();
    notes.clear("link");
    openDialog("Your link", ownLink(id, ...tokens));
  };
  notes.show("link", [html("p", {}, "This browser may forget your seat."), html("button", { type: "button", onclick }, "Keep my link")], { closed });
}

/**
 * Makes way for the news, once the viewer plays.
 * @param {import("./notices.js").Notices} notes
 */
export function endWelcome(notes) {
  notes.clear("aim");
  notes.clear("link");
  notes.clear("seeded");
}
