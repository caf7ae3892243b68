// The rules of a new table: the usual ones or a preset, with any options that the opener changed.

import { byId, html, refill } from "../dom.js";
import { capital, coded } from "../wording.js";
import { optionsForm } from "./options.js";

/** @typedef {import("../schema.js").OptionSpec} OptionSpec */
/** @typedef {Record<string, any>} Values */
/** @typedef {{path: string[], help: string}} Option One option, with the keys that lead to it. */

/**
 * Every option, with tables spread out.
 * @param {OptionSpec[]} specs
 * @param {string[]} outer
 * @returns {Option[]}
 */
function spread(specs, outer = []) {
  return specs.flatMap(({ key, help, kind }) => {
    const path = [...outer, key];
    return typeof kind === "object" && "table" in kind ? spread(kind.table, path) : [{ path, help }];
  });
}

/** @type {(values: Values, path: string[]) => any} */
const at = (values, path) => path.reduce((table, key) => table[key], values);

/** A value in words. @type {(value: any) => string} */
function spell(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(spell).join(", ") || "none";
  if (typeof value === "object") return `(${Object.keys(value).sort().map((key) => `${key}: ${spell(value[key])}`).join("; ")})`;
  return Number.isNaN(value) ? "blank" : String(value);
}

/** @type {(one: Values, other: Values, option: Option) => boolean} */
const differ = (one, other, { path }) => spell(at(one, path)) !== spell(at(other, path));

export class RulesForm {
  #select = /** @type {HTMLSelectElement} */ (byId("preset"));
  #holder = byId("options");
  #game;
  #specs;
  #players = 0;
  /** The name of the picked preset, or nothing for the usual rules. */
  #preset = "";
  /** The options of the picked rules, before the opener's own changes. */
  #base;
  #fields;

  /**
   * Starts from the usual rules.
   * @param {import("../schema.js").Game} game
   * @param {string} [preset] Or from this one.
   */
  constructor(game, preset = "") {
    this.#preset = preset;
    this.#game = game;
    this.#specs = game.options.filter(({ key }) => key !== "players");
    this.#base = game.defaults;
    this.#fields = optionsForm(this.#specs, this.#base);
  }

  /**
   * Puts it in the page, as it was left.
   * @param {number} players
   */
  show(players) {
    refill(this.#holder, this.#fields.element);
    this.#select.onchange = () => {
      this.#preset = this.#select.value;
      this.#rebase();
    };
    this.#holder.oninput = this.#holder.onclick = () => this.#describe();
    this.follow(players);
  }

  /** Every option but `players`. */
  read() {
    return this.#fields.read();
  }

  /**
   * Offers the presets for so many players, and keeps the picked one if it is among them.
   * @param {number} players
   */
  follow(players) {
    this.#players = players;
    const offers = this.#presets().map(({ name }) => html("option", { value: name, selected: name === this.#preset }, capital(name)));
    refill(this.#select, html("option", { value: "" }, "Usual"), offers);
    byId("presets").hidden = offers.length === 0;
    this.#rebase();
  }

  #presets() {
    return this.#game.presets.filter(({ players }) => players === this.#players);
  }

  /** Fills the form from the picked rules, but for what the opener changed. */
  #rebase() {
    const base = this.#presets().find(({ name }) => name === this.#select.value)?.rules ?? this.#game.defaults;
    if (base !== this.#base) {
      const [before, values] = [this.read(), structuredClone(base)];
      for (const { path } of spread(this.#specs).filter((option) => differ(before, this.#base, option))) {
        at(values, path.slice(0, -1))[path[path.length - 1]] = at(before, path);
      }
      const wasOpen = this.#holder.querySelector("details")?.open ?? false;
      this.#base = base;
      this.#fields = optionsForm(this.#specs, values);
      refill(this.#holder, this.#fields.element);
      this.#holder.querySelector("details")?.toggleAttribute("open", wasOpen);
    }
    this.#describe();
  }

  #describe() {
    const [values, { defaults }] = [this.read(), this.#game];
    const changed = spread(this.#specs).filter((option) => differ(this.#base, defaults, option));
    const row = (/** @type {Option} */ option) => {
      const { path, help } = option;
      const [usual, preset, now] = [defaults, this.#base, values].map((rules) => spell(at(rules, path)));
      const rest = now === preset ? `, not ${usual}` : ` (yours), not ${preset}`;
      const title = capital(path.join(": ").replaceAll("_", " "));
      return html("li", {}, html("b", {}, title), html("span", {}, html("b", {}, now), rest), html("p", { class: "fine" }, coded(help)));
    };
    refill(byId("preset-changes"), changed.map(row));
    const table = this.#players === 1 ? "1 player" : `${this.#players} players`;
    const effect = changed.length > 0 ? "changes:" : "changes nothing.";
    const help = this.#select.value ? `For ${table}, this preset ${effect}` : "A preset changes a few rules to suit the number of players.";
    // Saying the same again would have a screen reader repeat it.
    if (byId("preset-help").textContent !== help) refill(byId("preset-help"), help);
  }
}
