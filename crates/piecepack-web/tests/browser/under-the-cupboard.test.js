// The board of Under the Cupboard, in a real browser.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { audit, launch, reach, serveModules, startServer, visit } from "./harness.js";

const DECISIONS = [
  "bidding",
  "declaring",
  "flipping_tiles",
  "leaving_or_staying",
  "moving",
  "picking",
  "placing_elephants",
  "placing_pawns",
  "stacking",
  "starting",
];

/** `choose` meets every kind of decision in this game. Its bots are ones that no refit changes. */
const WHOLE_GAME = { seats: ["human", "random", "random"], seed: 1 };

let server;
let browser;

before(async () => {
  server = await startServer();
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

const open = (request) => server.open({ game: "under-the-cupboard", ...request });

/** Buys honey, spends it fast, and makes for an elephant. */
function choose({ legal, step, view: { phase, grid } }) {
  switch (phase.name) {
    case "bidding":
      return ["bid 24", "bid 25"].find((bid) => legal.includes(bid)) ?? "pass";
    case "picking":
    case "declaring":
      return legal.at(-1);
    case "moving":
      return legal.find((action) => grid.some(({ cell, elephant }) => elephant && action === `go ${cell}`)) ?? legal[0];
    default:
      return legal[(step * 7) % legal.length];
  }
}

const send = (link, { id, step }, action) => server.api(`/api/tables/${id}/actions`, { link, body: { step, action } });

/** Plays a table of people through the API until `phase`, and gives the link of the seat to act. */
async function advance(links, phase) {
  for (;;) {
    const { view, waiting_for } = await server.table(links[0]);
    const link = links[waiting_for[0] - 1];
    if (view.phase.name === phase) return link;
    const table = await server.table(link);
    await send(link, table, choose(table));
  }
}

/** The actions that the page offers: its lit things and buttons, and the range of the bid. */
function offered(page) {
  return page.evaluate(() => {
    const lit = [...document.querySelectorAll("[data-action]:not(.uc-bid)")].map(({ dataset }) => dataset.action);
    const field = document.querySelector("#controls [type=number]");
    const bids = field ? Array.from({ length: field.max - field.min + 1 }, (_, more) => `bid ${Number(field.min) + more}`) : [];
    return [...lit, ...bids].sort();
  });
}

async function click(page, action) {
  if (action.startsWith("bid ")) await page.getByRole("spinbutton").fill(action.slice(4));
  await page.click(`[data-action="${action}"]`);
}

/** Reaches the action with Tab, and the arrow keys among the tiles. */
async function type(page, action) {
  const focused = (selector) => page.evaluate((selector) => document.activeElement.matches(selector), selector);
  const [verb, word] = action.split(" ");
  const isCell = /^[a-f][1-6]$/.test(word);
  const stop = verb === "bid" ? "[type=number]" : isCell ? "[data-cell]" : `[data-action="${action}"]`;
  for (let presses = 0; !(await focused(stop)); presses++) {
    assert.ok(presses < 60, `Tab never reaches ${action}`);
    await page.keyboard.press("Tab");
  }
  if (verb === "bid") {
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type(word);
  } else if (isCell) {
    const from = await page.evaluate(() => document.activeElement.dataset.cell);
    for (const [axis, key] of ["ArrowRight", "ArrowDown"].entries()) {
      const distance = (word.charCodeAt(axis) - from.charCodeAt(axis) + 6) % 6;
      for (let presses = 0; presses < distance; presses++) await page.keyboard.press(key);
    }
  }
  await page.keyboard.press("Enter");
}

/** Calls `decide` with the table at each of the seat's decisions, until the game ends or it gives true. */
async function eachDecision(page, link, decide) {
  for (let step = -1; ; ) {
    const reached = await reach(page, ["yours", "over"], step);
    if (reached.state === "over") return;
    const table = await server.table(link);
    step = table.step;
    if (await decide(table)) return;
  }
}

const labels = (page, selector) => page.locator(selector).evaluateAll((found) => found.map((one) => one.getAttribute("aria-label")));

async function assertFits(page) {
  const spilt = await page.evaluate(() => {
    const { clientWidth, scrollWidth } = document.documentElement;
    const outside = [...document.querySelectorAll("[data-action], .uc-row > li, .uc-seat, .uc-panel")].filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < 0 || right > clientWidth;
    });
    return { by: scrollWidth - clientWidth, outside: outside.map(({ className }) => className) };
  });
  assert.deepEqual(spilt, { by: 0, outside: [] });
}

test("a whole game is played by clicks, with just the legal actions lit, and can be replayed", async () => {
  const { links: [link] } = await open(WHOLE_GAME);
  const page = await visit(browser, link);
  const met = new Set();
  await eachDecision(page, link, async (table) => {
    assert.deepEqual(await offered(page), table.legal.slice().sort());
    if (!met.has(table.view.phase.name)) await audit(page);
    met.add(table.view.phase.name);
    await click(page, choose(table));
  });
  assert.deepEqual([...met].sort(), DECISIONS);
  await audit(page);

  const { id, view } = await server.table(link);
  const sheets = await page.locator("#ending tbody").evaluateAll((bodies) =>
    bodies.map((body) => [...body.querySelectorAll("td")].map((cell) => Number(cell.textContent))),
  );
  assert.deepEqual(sheets.map(([total]) => total), view.seats.map(({ score }) => score.total).sort((a, b) => b - a));
  for (const [total, ...parts] of sheets) assert.equal(parts.reduce((sum, part) => sum + part, 0), total);

  const { steps } = await server.api(`/api/tables/${id}/steps?secrets=true`);
  const hidden = steps.findIndex((step) => step.view.seats[1].picked);
  await page.getByRole("button", { name: "Replay" }).click();
  await page.getByRole("slider", { name: "Step" }).fill(String(hidden + 1));
  await reach(page, "over", hidden);
  assert.deepEqual(await labels(page, '[data-place="2"] .uc-dish'), [`The ${steps[hidden].view.seats[1].pick}`]);
  await page.close();
});

test("every kind of decision is made by keyboard alone, at 390 pixels", async () => {
  const { links: [link] } = await open(WHOLE_GAME);
  const page = await visit(browser, link, { width: 390, height: 844 });
  const met = new Set();
  await eachDecision(page, link, async (table) => {
    const action = choose(table);
    if (met.has(table.view.phase.name)) {
      await send(link, table, action);
      return false;
    }
    met.add(table.view.phase.name);
    await assertFits(page);
    await audit(page);
    const [request] = await Promise.all([page.waitForRequest(/\/actions/), type(page, action)]);
    assert.equal(request.postDataJSON().action, action);
    return met.size === DECISIONS.length;
  });
  assert.deepEqual([...met].sort(), DECISIONS);
  await page.close();
});

test("five seats with long names fit 390 pixels in every room, and a spectator is offered nothing", async () => {
  const names = ["<b>Wilhelmina</b> W.", "W".repeat(20), "Bartholomew", "Constantina", "Maximiliana"];
  const { links, spectator } = await open({ seats: names.map(() => "human"), names, rules: { cash: 500, will_power: 20 }, seed: 2 });
  const page = await visit(browser, spectator, { width: 390, height: 844 });
  for (const phase of ["stacking", "bidding", "picking", "declaring", "placing_elephants", "moving"]) {
    const { step } = await server.table(await advance(links, phase));
    await reach(page, "waiting", step - 1);
    assert.deepEqual(await offered(page), []);
    await assertFits(page);
  }
  await audit(page);
  assert.deepEqual(await page.locator(".uc-seat .uc-name").allTextContents(), names);
  await page.close();
});

test("a pick made early lies face up for its owner, and face down for the others", async () => {
  const { links } = await open({ seats: ["human", "human", "human"], seed: 3 });
  await advance(links, "picking");
  const [first, last] = [await visit(browser, links[0]), await visit(browser, links[2])];
  await reach(last, "yours");
  const action = choose(await server.table(links[2]));
  await click(last, action);

  const place = '[data-place="3"]';
  await last.locator(place).getByText("In secret").waitFor();
  assert.deepEqual(await labels(last, `${place} .uc-dish`), [`The ${action.split(" ")[1]}`]);
  assert.deepEqual(await offered(last), []);
  await first.locator(place).getByText("Picked").waitFor();
  assert.equal(await first.locator(`${place} .uc-dish`).textContent(), "");
  assert.deepEqual(await offered(first), (await server.table(links[0])).legal.slice().sort());
  await first.close();
  await last.close();
});

test("a clicked stack takes the next disc, and is named by what it holds", async () => {
  const { links } = await open({ seats: ["human", "human"], seed: 4 });
  const page = await visit(browser, await advance(links, "stacking"));
  for (const name of ["Stack 2, empty", "Stack 2, 16 honey: 16"]) await page.getByRole("button", { name }).click();
  await page.getByRole("button", { name: "Stack 2, 31 honey: 16, 15" }).waitFor();
  await audit(page);
  await page.close();
});

test("a bid beyond the seat's cash cannot be sent, and a hint is pointed out", async () => {
  const { links } = await open({ seats: ["human", "human"], rules: { cash: 30 }, seed: 4 });
  const page = await visit(browser, await advance(links, "bidding"));
  await page.getByRole("spinbutton").fill("31");
  assert.ok(await page.getByRole("button", { name: "0 to 30" }).isDisabled());
  await page.getByRole("button", { name: "Bid less" }).click();
  assert.ok(await page.getByRole("button", { name: "Bid 30" }).isEnabled());

  await page.getByRole("button", { name: "Hint", exact: true }).click();
  const advised = await page.locator("[data-advised]").getAttribute("data-action");
  await page.locator("#notes").locator("li strong").first().getByText(new RegExp(`^${advised}$`, "i")).waitFor();
  await page.close();
});

test("each kind of step animates to the picture that is drawn without motion", async () => {
  const { id, links: [link], spectator } = await open({ seats: ["human", "greedy", "random", "greedy"], rules: { unplayed_honey: "discarded" }, seed: 5 });
  await server.api(`/api/tables/${id}/seats/1`, { link, method: "PATCH", body: { player: "greedy" } });
  const page = await visit(browser, spectator);
  await reach(page, "over");
  const { rules } = await server.table(spectator);
  const { steps: all } = await server.api(`/api/tables/${id}/steps?secrets=true`);
  const kind = (step) => step?.event.facts.map((fact) => fact.kind).join();
  // Of a run of like placings, the first stands for the rest.
  const steps = all.filter((step, index) => !step.routine || kind(step) !== kind(all[index - 1]));

  await serveModules(page);
  const { moved, differing } = await page.evaluate(
    async ([steps, rules]) => {
      const { mount } = await import("/page/games/under-the-cupboard/board.js");
      const boards = [0, 1].map((pace) => {
        const stage = document.body.appendChild(document.createElement("div"));
        return { pace, stage, draw: mount({ stage, controls: document.createElement("div"), play() {} }), moved: 0 };
      });
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...parts) {
        boards.find(({ stage }) => stage.contains(this)).moved++;
        return animate.apply(this, parts);
      };
      const differing = [];
      for (const told of steps) {
        const scene = { view: told.view, aids: told.aids, rules, seat: null, names: ["A", "B", "C", "D"], legal: [], waitingFor: [], early: null, advised: null, past: () => [], told };
        for (const { draw, pace } of boards) await draw({ ...scene, pace });
        if (boards[0].stage.textContent !== boards[1].stage.textContent) differing.push(told.text);
      }
      return { moved: boards.map(({ moved }) => moved), differing };
    },
    [steps, rules],
  );
  assert.deepEqual(differing, []);
  assert.equal(moved[0], 0);
  assert.ok(moved[1] >= steps.length);
  await page.close();
});

test("a disc flies to its stack once, even if the next step comes before it lands", async () => {
  const { id, links, spectator } = await open({ seats: ["human", "human"], seed: 1 });
  await advance(links, "bidding");
  const page = await visit(browser, spectator);
  await reach(page, "waiting");
  const { rules } = await server.table(spectator);
  const { steps } = await server.api(`/api/tables/${id}/steps`);

  await serveModules(page);
  const flights = await page.evaluate(
    async ([steps, rules]) => {
      const { mount } = await import("/page/games/under-the-cupboard/board.js");
      const stage = document.getElementById("stage");
      const draw = mount({ stage, controls: document.createElement("div"), play() {} });
      const { animate } = Element.prototype;
      let flights = 0;
      Element.prototype.animate = function (...parts) {
        if (this.dataset.disc === "16") flights++;
        const animation = animate.apply(this, parts);
        animation.pause();
        return animation;
      };
      for (const told of steps.slice(0, 6)) {
        await draw({ view: told.view, aids: told.aids, rules, seat: null, names: ["A", "B"], legal: [], waitingFor: [], early: null, advised: null, past: () => [], told, pace: 5 });
      }
      return flights;
    },
    [steps, rules],
  );
  assert.equal(flights, 1);
  await page.close();
});
