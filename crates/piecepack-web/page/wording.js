// Names, and the server's sentences as elements.

import { html } from "./dom.js";

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/**
 * What to call each seat, from seat 1.
 * @param {Pick<import("./schema.js").Seat, "name" | "human">[]} seats
 */
export function namesOf(seats) {
  return seats.map(({ name, human }, index) => name || `${human ? "Seat" : "Bot"} ${index + 1}`);
}

/**
 * Some seats by name, with the viewer first as "you". Each name is fenced, so that a right-to-left
 * one cannot reorder the words round it.
 * @param {number[]} seats
 * @param {string[]} names
 * @param {number | null} viewer
 */
export function called(seats, names, viewer) {
  const others = seats.filter((seat) => seat !== viewer).map((seat) => `\u2068${names[seat - 1]}\u2069`);
  return listed(others.length < seats.length ? ["you", ...others] : others);
}

/**
 * Who won a game that is over.
 * @param {import("./schema.js").Table} table
 */
export function verdict({ winners = [], seats, seat }) {
  if (winners.length === 0) return "Nobody won";
  const who = capital(called(winners, namesOf(seats), seat));
  return `${who} ${winners.length > 1 ? "shared the win" : "won"}`;
}

/**
 * A sentence of the server's, with each "seat 2" called by its name. A name that has those words stays whole.
 * An action in backticks at the end of a sentence is set as code.
 * @param {string} text
 * @param {string[]} names
 * @returns {(HTMLElement | string)[]}
 */
export function named(text, names) {
  const [, start, action, rest] = /^(.*? )`([^`]+)`(\..*)$/s.exec(text) ?? [];
  if (action && !names.some((name) => name.includes("`"))) return [...named(start, names), html("code", {}, action), ...named(rest, names)];
  const whole = names.filter((name) => /seat \d/i.test(name)).sort((a, b) => b.length - a.length);
  const patterns = [...whole.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")), "\\b[Ss]eat \\d\\b"];
  return text.split(new RegExp(`(${patterns.join("|")})`)).map((part, index) => {
    const name = index % 2 === 1 && (whole.includes(part) ? part : names[Number(part.at(-1)) - 1]);
    return name ? html("bdi", {}, name) : part;
  });
}

/**
 * A step's sentences, after who played it if that was not the seat's own person.
 * @param {import("./contract.js").Told} told
 * @param {string[]} names
 */
export function retold({ text, by }, names) {
  const credit = by ? [html("small", { class: "by" }, by === "clock" ? "By the clock:" : "By a bot:"), " "] : [];
  return [...credit, ...named(text, names)];
}

/**
 * Text in which backticks mark code.
 * @param {string} text
 */
export function coded(text) {
  return text.split("`").map((part, index) => (index % 2 === 1 ? html("code", {}, part) : part));
}
