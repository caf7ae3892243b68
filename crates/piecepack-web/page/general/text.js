// The terminal's pictures, on the page.

import { html } from "../dom.js";

/**
 * @param {import("./drawing.js").Lines} lines
 * @param {string} label
 */
export function drawText(lines, label) {
  const runs = lines.flatMap((line) => [...line.map(([text, tint]) => html("span", { class: `tint-${tint}` }, text)), "\n"]);
  const text = html("pre", { tabindex: 0, role: "group", "aria-label": label }, runs);
  const widths = lines.map((line) => line.reduce((width, [run]) => width + run.length, 0));
  text.style.setProperty("--columns", String(Math.max(1, ...widths)));
  return html("div", { class: "general-text" }, text);
}
