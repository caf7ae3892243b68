// Playing on from a step of a finished game, at a new table.

import { json } from "../api.js";
import { goTo, linkTo } from "../links.js";
import { join } from "../memory.js";

/**
 * A record's first steps, without its seed, so that the dice are new.
 * @param {string} record As the host writes it.
 * @param {number} steps
 */
function excerpt(record, steps) {
  const lines = record.split(/\r?\n/);
  const divider = lines.indexOf("---");
  const header = lines.slice(0, divider + 1).filter((line) => !/^(seed|skipped) =/.test(line));
  const played = lines.slice(divider + 1).filter((line) => /^\s*[^\s#]/.test(line));
  return [...header, ...played.slice(0, steps)].join("\n");
}

/**
 * Opens the table with the viewer in `seat`, and goes there. Bots keep their seats, and take the other people's.
 * @param {import("./room.js").Setting} setting
 * @param {import("../schema.js").Table} table
 * @param {number} seat
 * @param {number} steps
 */
export async function playOn({ line, game }, table, seat, steps) {
  const record = excerpt(await (await line.request("/record")).text(), steps);
  const seats = table.seats.map(({ human, player }, index) => (index + 1 === seat ? "human" : human ? "normal" : player));
  const names = table.seats.map(({ name }, index) => (index + 1 === seat && seat === table.seat ? name : ""));
  const opened = await json("/tables", { body: { record, seats, names } });
  const { token } = opened.seats[seat - 1];
  join(opened.id, { title: game.title, held: { [seat]: token } });
  goTo(linkTo(opened.id, token));
}
