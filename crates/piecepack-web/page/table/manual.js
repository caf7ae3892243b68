// The rules: the rule of the moment, and the whole manual.

import { explain } from "../api.js";
import { openDialog } from "../dialog.js";
import { html, refill } from "../dom.js";
import { capital, coded } from "../wording.js";

/**
 * A manual's paragraph may open with a heading in capitals, or with the action that it explains.
 * @param {string} text
 */
function paragraph(text) {
  const [, heading, action, rest] = /^(?:([A-Z][A-Z ]+)\. |([a-z]+): )?(.*)$/s.exec(text) ?? [];
  return [
    heading ? html("h4", {}, capital(heading.toLowerCase())) : null,
    html("p", {}, action ? html("strong", {}, `${capital(action)}. `) : null, coded(rest)),
  ];
}

/** @param {string} text */
function paragraphs(text) {
  return text.split("\n\n").flatMap(paragraph);
}

/**
 * @param {import("../api.js").Line} line
 * @param {{title: string, text: string}} rule
 */
export async function openRules(line, rule) {
  const manual = html("div", { class: "manual" }, html("p", {}, "Fetching the manual…"));
  openDialog(
    "Rules",
    html("section", { class: "rule-now" }, html("h3", {}, rule.title), paragraphs(rule.text)),
    html("h3", {}, "How to play"),
    manual,
  );
  refill(manual, paragraphs(await line.json("/manual").then((answer) => answer.manual, explain)));
}
