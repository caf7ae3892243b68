// A form for a game's options, built from the server's description of them.

import { html } from "../dom.js";
import { capital, coded } from "../wording.js";

/** @typedef {import("../schema.js").Kind} Kind */
/** @typedef {import("../schema.js").OptionSpec} OptionSpec */
/** @typedef {{element: HTMLElement, read: () => any}} Field */

let described = 0;

/**
 * An option that takes one control. With no value it starts blank, as in a list's new entry.
 * @param {Exclude<Kind, {list: any} | {table: any}>} kind
 * @param {any} value
 * @returns {Field}
 */
function control(kind, value) {
  if (kind === "flag") {
    const element = html("input", { type: "checkbox", checked: value });
    return { element, read: () => element.checked };
  }
  if ("choice" in kind) {
    const element = html("select", {}, kind.choice.map((word) => html("option", { value: word, selected: word === value }, capital(word))));
    return { element, read: () => element.value };
  }
  if ("integer" in kind) {
    const [min, max] = kind.integer;
    const element = html("input", { type: "number", required: true, min, max, value });
    return { element, read: () => element.valueAsNumber };
  }
  const element = html("input", { required: true, maxlength: kind.text, spellcheck: "false", value });
  return { element, read: () => element.value };
}

/**
 * A list of choices, as a box to tick for each.
 * @param {string[]} words
 * @param {string[]} chosen
 * @returns {Field}
 */
function ticks(words, chosen) {
  const boxes = words.map((word) => html("input", { type: "checkbox", checked: chosen.includes(word) }));
  const element = html("div", { class: "ticks" }, words.map((word, index) => html("label", {}, boxes[index], capital(word))));
  // The given order is kept, so that an untouched form sends just the rules that it was given.
  const order = [...new Set([...chosen, ...words])];
  return { element, read: () => order.filter((word) => boxes[words.indexOf(word)].checked) };
}

/**
 * @param {string} title
 * @param {[number, Kind]} list The most entries, and their kind.
 * @param {any[]} values
 * @returns {Field}
 */
function entries(title, [most, kind], values) {
  if (typeof kind === "object" && "choice" in kind) return ticks(kind.choice, values);
  /** @type {Set<Field>} */
  const fields = new Set();
  /** @param {any} [value] */
  const append = (value) => {
    const entry = field(`${title}: entry`, kind, value);
    const onclick = () => {
      fields.delete(entry);
      row.remove();
      add.hidden = false;
      add.focus();
    };
    const row = html("div", { class: "entry" }, entry.element, html("button", { type: "button", class: "quiet", onclick }, "Remove"));
    add.before(row);
    add.hidden = fields.add(entry).size >= most;
    return row;
  };
  const onclick = () => /** @type {HTMLElement} */ (append().querySelector("input, select, button")).focus();
  const add = html("button", { type: "button", onclick }, `Add to the ${title.toLowerCase()}`);
  const element = html("div", {}, add);
  values.forEach(append);
  return { element, read: () => [...fields].map(({ read }) => read()) };
}

/**
 * @param {string} title
 * @param {Kind} kind
 * @param {any} value
 * @returns {Field}
 */
function field(title, kind, value) {
  if (typeof kind === "object" && "table" in kind) return optionFields(kind.table, value ?? {});
  if (typeof kind === "object" && "list" in kind) return entries(title, kind.list, value ?? []);
  const single = control(kind, value);
  single.element.ariaLabel = title;
  return single;
}

/**
 * @param {OptionSpec} spec
 * @param {any} value
 * @returns {Field}
 */
function titled({ key, help, kind }, value) {
  const title = capital(key.replaceAll("_", " "));
  const { element, read } = field(title, kind, value);
  const advice = html("p", { class: "fine", id: `help-${++described}` }, coded(help));
  if (!element.matches("input, select")) {
    return { element: html("fieldset", { class: "options" }, html("legend", {}, title), advice, element), read };
  }
  element.setAttribute("aria-describedby", advice.id);
  return { element: html("div", {}, html("label", { class: "option" }, html("span", {}, title), element), advice), read };
}

/**
 * The options that are house rules, or those that are not. A table is on each side that it has options on.
 * @param {OptionSpec[]} specs
 * @param {boolean} areHouseRules
 * @returns {OptionSpec[]}
 */
function only(specs, areHouseRules) {
  return specs.flatMap((spec) => {
    const { kind, house_rule: isHouseRule } = spec;
    if (isHouseRule || typeof kind !== "object" || !("table" in kind)) return isHouseRule === areHouseRules ? [spec] : [];
    const table = only(kind.table, areHouseRules);
    return table.length > 0 ? [{ ...spec, kind: { table } }] : [];
  });
}

/** Joins two sets of options, which may each hold part of a table. @type {(one: any, other: any) => any} */
const joined = (one, other) => ({
  ...one,
  ...Object.fromEntries(Object.entries(other).map(([key, value]) => [key, key in one ? joined(one[key], value) : value])),
});

/**
 * A game's options, with its house rules folded away at the end.
 * @param {OptionSpec[]} specs
 * @param {Record<string, any>} values
 * @returns {Field}
 */
export function optionsForm(specs, values) {
  const [usual, house] = [only(specs, false), only(specs, true)];
  const [open, folded] = [optionFields(usual, values), optionFields(house, values)];
  const note = html("p", { class: "fine" }, "These are no part of the published game. Their defaults change nothing.");
  const fold = house.length > 0 && html("details", { class: "house-rules" }, html("summary", {}, "House rules"), note, folded.element);
  return { element: html("div", {}, open.element, fold), read: () => joined(open.read(), folded.read()) };
}

/**
 * @param {OptionSpec[]} specs
 * @param {Record<string, any>} values
 * @returns {Field}
 */
function optionFields(specs, values) {
  const fields = specs.map((spec) => titled(spec, values[spec.key]));
  return {
    element: html("div", {}, fields.map(({ element }) => element)),
    read: () => Object.fromEntries(specs.map(({ key }, index) => [key, fields[index].read()])),
  };
}
