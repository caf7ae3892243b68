// The form that opens a table, and the links that it gives.

import { explain, json } from "../api.js";
import { openDialog } from "../dialog.js";
import { byId, html, refill } from "../dom.js";
import { goTo, linkList, linkTo } from "../links.js";
import { join, recall, remember } from "../memory.js";
import { file } from "../offline/file.js";
import { coded, namesOf } from "../wording.js";
import { givenRecord, watchRecord } from "./record.js";
import { RulesForm } from "./rules.js";
import { SeatPlan } from "./seats.js";
import { card, loadBoxes } from "./shelf.js";
import { listTables } from "./tables.js";

/** @typedef {import("./shelf.js").Box} Box */

const form = /** @type {HTMLFormElement} */ (byId("opening"));
const more = /** @type {HTMLDetailsElement} */ (byId("more"));
const clock = /** @type {HTMLSelectElement} */ (byId("clock"));
const seed = /** @type {HTMLInputElement} */ (byId("seed"));
const shared = /** @type {HTMLInputElement} */ (byId("shared"));

/** @param {SeatPlan} plan */
function people({ seats }) {
  return seats.filter(({ player }) => player === "human").length;
}

/** @param {SeatPlan} plan */
const isShared = (plan) => people(plan) > 1 && (file !== null || shared.checked);

/**
 * Says what the form's button will do.
 * @param {SeatPlan} plan
 */
function promise(plan) {
  const [label, next] = [
    ["Let the bots play", "You watch their game, and can skip to its end."],
    ["Start playing", "To play with a friend, make their seat a person."],
    ["Open the table", "You will get a link to send to each friend."],
    ["Start playing", "You take turns at this device. It tells you when to pass it on."],
  ][isShared(plan) ? 3 : Math.min(people(plan), 2)];
  byId("sharing").hidden = people(plan) < 2;
  byId("open").textContent = label;
  byId("next").textContent = next;
}

/**
 * Goes to a new table, by way of its links if there are friends to send them to.
 * @param {Box} box
 * @param {SeatPlan} plan
 * @param {{id: string, seats: {token: string | null}[]}} opened
 */
function admit({ game }, plan, { id, seats }) {
  const { own } = plan;
  const tokens = seats.map(({ token }) => token);
  const token = tokens[own];
  join(id, { title: game.title, invitations: tokens, held: token ? { [own + 1]: token } : {} });
  remember("game", game.name);
  if (token) remember("name", plan.seats[own].name);
  if (people(plan) < 2 || isShared(plan)) return goTo(linkTo(id, ...tokens));

  const names = namesOf(plan.seats.map(({ name, player }) => ({ name, human: player === "human" })));
  const enter = html("a", { class: "button primary enter", href: linkTo(id, token), autofocus: true }, "Take your seat");
  openDialog("Your table is ready", linkList(id, tokens, names, own), enter);
  listTables();
}

/** @param {import("../schema.js").Catalogue} catalogue */
export async function offerTable({ games, levels }) {
  const boxes = await loadBoxes(games);
  if (boxes.length === 0) return refill(byId("trouble"), "The games did not load. Reload the page to try again.");
  const opening = file?.opening;
  let picked = boxes.find(({ game }) => game.name === (opening?.game ?? recall("game"))) ?? boxes[0];
  /** @type {RulesForm | undefined} */
  let rules;
  /** The form of each game that has been looked at. @type {Map<Box, RulesForm>} */
  const forms = new Map();
  let sending = false;
  const plan = new SeatPlan(picked, levels, () => {
    promise(plan);
    rules?.follow(plan.seats.length);
  });

  /** @param {Box} box */
  const pick = (box) => {
    picked = box;
    refill(byId("about"), box.game.introduction);
    rules = undefined;
    plan.fit(box);
    rules = forms.get(box) ?? new RulesForm(box.game);
    forms.set(box, rules);
    rules.show(plan.seats.length);
    refill(byId("refusal"));
  };
  refill(byId("games"), boxes.map((box) => card(box, box === picked, () => pick(box))));
  if (opening) {
    plan.fit(picked, opening.players);
    forms.set(picked, new RulesForm(picked.game, opening.presets[0]?.name));
  }
  pick(picked);
  shared.onchange = () => promise(plan);
  byId("reset").onclick = () => {
    seed.value = "";
    forms.delete(picked);
    pick(picked);
  };

  /** @param {string} complaint */
  const complain = (complaint) => refill(byId("refusal"), coded(complaint));
  /** @param {import("../schema.js").Pasted} [pasted] */
  const followRecord = (pasted) => {
    // A record has its own options, so those of the form are neither shown nor checked.
    more.hidden = form.noValidate = givenRecord() !== undefined;
    refill(byId("refusal"));
    if (!pasted) return;
    byId("games").querySelectorAll("input")[boxes.findIndex(({ game }) => game.name === pasted.game)]?.click();
    plan.follow(pasted);
  };
  const recordRead = watchRecord(followRecord, complain);

  form.addEventListener("input", () => refill(byId("refusal")));
  // The browser cannot point at a bad field that is folded away.
  more.addEventListener("invalid", ({ target }) => {
    for (const fold of [more, ...more.querySelectorAll("details")]) fold.open ||= fold.contains(/** @type {Node} */ (target));
  }, true);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    await recordRead();
    refill(byId("refusal"));
    const record = givenRecord();
    const body = {
      game: picked.game.name,
      seats: plan.seats.map(({ player }) => player),
      names: plan.seats.map(({ name }) => name),
      clock: Number(clock.value) || undefined,
      ...(record ? { record } : { rules: rules?.read(), seed: seed.value || undefined }),
    };
    try {
      admit(picked, plan, await json("/tables", { body }));
    } catch (error) {
      complain(explain(error));
    }
    sending = false;
  };
  form.hidden = false;
}
