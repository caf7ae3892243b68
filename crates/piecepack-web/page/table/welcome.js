// What a visitor is told on arriving.

import { html } from "../dom.js";
import { linkTo } from "../links.js";
import { join, joined, recall, remember } from "../memory.js";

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
  join(line.id, { title: game.title, step: table.step, held });

  if (table.seat === null && !match.hasOnlyBots) {
    const seats = Object.entries(held).map(([seat, token]) =>
      html("a", { class: "button", href: linkTo(line.id, token) }, "Play as ", html("bdi", {}, names[Number(seat) - 1])),
    );
    notes.show("watching", [html("p", {}, "You are watching."), ...seats]);
  }
  if (table.seeded) {
    const warning = "Whoever opened this table chose its seed or its position. Assume that they can foresee the dice and know every secret.";
    notes.show("seeded", [html("p", {}, warning)], { label: "Noted" });
  }
  const key = `introduced:${game.name}`;
  // Someone who comes back needs the news more.
  if (over || recall(key) || table.last_choice !== null) return;
  // The table's options may change the aim, but the usual one is better than none.
  const aim = await line.json("/manual").then((answer) => answer.introduction, () => game.introduction);
  notes.show("aim", [html("h2", {}, "The aim"), html("p", {}, aim)], { label: "Got it", closed: () => remember(key, true) });
}

/**
 * Makes way for the news, once the viewer plays.
 * @param {import("./notices.js").Notices} notes
 */
export function endWelcome(notes) {
  notes.clear("aim");
  notes.clear("seeded");
}
