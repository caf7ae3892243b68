// Choosy Sushi's board, played as a person would play it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { audit, fits, launch, reach, serveModules, startServer, visit } from "./harness.js";

let server;
let browser;

before(async () => {
  [server, browser] = await Promise.all([startServer(), launch()]);
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

const numbersOf = (action) => action.split(" ").slice(1).map(Number);
const choice = (page, key) => page.locator(`[data-key="${key}"]`);
const keysOn = (page) => page.locator("[data-key]").evaluateAll((all) => all.map(({ dataset }) => dataset.key));

/** Seat 1 at a new table. The other seats are people who only ever monitor, through the API, so seat 1 is left in peace. */
async function sit(rules, { players = 2, seed = 1, ...screen } = {}) {
  const { id, links, spectator } = await server.open({ game: "choosy-sushi", seats: Array(players).fill("human"), rules, seed });
  const page = await visit(browser, links[0], screen);
  const send = (seat, step, action) => server.api(`/api/tables/${id}/actions`, { link: links[seat - 1], body: { step, action } });
  let played = -1;
  return {
    page,
    spectator,
    table: () => server.table(links[0]),
    /** Waits for seat 1's next decision or the end, and gives the table object. */
    async next() {
      await page.waitForFunction((step) => Number(document.body.dataset.step) > step, played);
      let table = await server.table(links[0]);
      while (table.waiting_for.length > 0 && table.waiting_for[0] !== 1) {
        const [seat] = table.waiting_for;
        const { legal, step } = await server.table(links[seat - 1]);
        await send(seat, step, legal.find((action) => action === "monitor" || action === "stay") ?? legal[0]);
        table = await server.table(links[0]);
      }
      await reach(page, ["yours", "over"], table.step - 1);
      played = table.step;
      return table;
    },
  };
}

/** Walks to the nearest dish that may be needed and picks it up, and delivers with a full tray. */
function collect({ view, legal }) {
  const { waiter, needs } = view.seats[0];
  const wanted = view.dishes.filter(({ suit, value }) => needs.some((coin) => coin.startsWith(suit[0].toUpperCase() + (value ?? ""))));
  const lap = (squares) => (squares + 2 * view.squares) % view.squares;
  const gap = (from) => Math.min(view.squares, ...wanted.flatMap(({ square }) => [lap(square - from), lap(from - square)]));
  const nearest = (squareOf) => legal.slice().sort((a, b) => gap(squareOf(a)) - gap(squareOf(b)))[0];
  switch (view.phase.name) {
    case "start":
      return nearest((action) => numbersOf(action)[0]);
    case "turn":
      return legal.includes("deliver") ? "deliver" : "move";
    case "walk":
    case "carry":
      return nearest((action) => waiter + (numbersOf(action)[0] ?? 0));
    case "pick_up":
      return gap(waiter) === 0 ? "pick" : "skip";
    default:
      return legal.at(-1);
  }
}

/** Like `collect`, but takes the kinds of turn in rotation, and spreads its repairs and slides about. */
function dabbler() {
  let turn = 0;
  return (table) => {
    const kind = { turn: () => ["repair", "run", "monitor", "move", "run"][turn++ % 5], slide: () => "slide" }[table.view.phase.name]?.();
    const actions = table.legal.filter((action) => action.split(" ")[0] === kind);
    return actions[(7 * table.step) % actions.length] ?? collect(table);
  };
}

/** Clicks the middle of a thing with the mouse, whatever lies over it. */
async function clickOn(thing) {
  const { x, y } = await thing.evaluate((element) => {
    element.scrollIntoView({ block: "center" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
  await thing.page().mouse.click(x, y);
}

/** Clicks as far as the last click of an action, and gives the thing to click then. */
async function prepare(page, action) {
  const [verb] = action.split(" ");
  const [first] = numbersOf(action);
  const dish = page.locator(`.dish[data-square="${first}"] .face`);
  if (verb === "look") return dish;
  if (verb === "repair") for (const key of ["repair", `corner ${first}`]) await clickOn(choice(page, key));
  else if (verb !== "slide") return choice(page, action);
  else if (!(await keysOn(page)).includes(action)) await clickOn(dish);
  await clickOn(choice(page, action));
  return choice(page, "confirm");
}

/** Every action that is lit, at once or after choosing a corner or a chain. */
function litActions(page) {
  return page.evaluate(() => {
    const keys = () => [...document.querySelectorAll("[data-key]")].map(({ dataset }) => dataset.key);
    const press = (key) => document.querySelector(`[data-key="${key}"]`).dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const under = (path) => {
      path.forEach(press);
      const found = keys().filter((key) => key !== "cancel");
      if (path.length > 0) press("cancel");
      return found.flatMap((key) => (/^(repair$|corner|chain)/.test(key) ? under([...path, key]) : key));
    };
    // These two are the waiter and the dish, which do the same as a button.
    return under([]).filter((key) => key !== "here" && key !== "dish");
  });
}

/** The square of each dish and waiter, as drawn. */
function drawn(page) {
  return page.evaluate(() => {
    const squares = (kind) =>
      Object.fromEntries([...document.querySelectorAll(`[data-${kind}]`)].map(({ dataset }) => [dataset[kind], Number(dataset.square)]));
    return { dishes: squares("dish"), waiters: squares("waiter") };
  });
}

/** The same, from a view. */
const placed = ({ dishes, seats }) => ({
  dishes: Object.fromEntries(dishes.map(({ id, square }) => [id, square])),
  waiters: Object.fromEntries(seats.flatMap(({ seat, waiter }) => (waiter === null ? [] : [[seat, waiter]]))),
});

test("a whole game is won by clicks, and its replay shows every secret", async () => {
  const { page, next } = await sit({ variant: "easy" }, { seed: 3 });
  let table = await next();
  while (table.legal.length > 0) {
    assert.deepEqual(await drawn(page), placed(table.view));
    await clickOn(await prepare(page, collect(table)));
    table = await next();
  }
  assert.deepEqual(table.winners, [1]);
  assert.equal(await page.locator(".own .slot.served").count(), 4);
  assert.deepEqual(await page.locator("#ending .points").allTextContents(), ["4", "0"]);
  await audit(page);

  await page.getByRole("button", { name: /replay/i }).click();
  await page.getByRole("slider").fill("16");
  await page.waitForFunction(() => document.body.dataset.step === "16");
  assert.equal(await page.locator(".dish .jotting").count(), 16);
  await page.close();
});

for (const [name, rules, players] of [
  ["the ring", {}, 4],
  ["the ring with split chains", { belt: "either", split_chains: true }, 2],
  ["a hard path", { variant: "hard", belt: "either" }, 3],
]) {
  test(`on ${name}, what is lit is what is legal, and a preview is what the server then does`, async () => {
    const { page, next, table: current } = await sit(rules, { players });
    const policy = dabbler();
    const previews = { repair: 0, slide: 0 };
    while (previews.repair < 2 || previews.slide < 3) {
      const table = await next();
      assert.deepEqual((await litActions(page)).sort(), table.legal.slice().sort());
      const action = policy(table);
      const [verb] = action.split(" ");
      const last = await prepare(page, action);
      const shown = await drawn(page);
      const prompt = await page.locator(".sushi-controls .prompt").textContent();
      assert.equal((await current()).step, table.step, "nothing is sent before the last click");
      await clickOn(last);
      await reach(page, ["yours", "waiting"], table.step);

      const [step, roll] = (await server.api(`/api/tables/${table.id}/steps?since=${table.step}`)).steps;
      if (verb in previews) {
        previews[verb]++;
        assert.deepEqual(shown, placed(step.view), action);
      }
      if (verb === "slide") assert.deepEqual([step.event.rear, Number(step.event.by)], numbersOf(action));
      if (verb === "repair") {
        assert.deepEqual([step.event.corner, step.event.tile], numbersOf(action));
        assert.match(prompt, roll.view.phase.direction === "+" ? /forwards/ : /backwards/);
      }
    }
    await page.close();
  });
}

test("any hard path is drawn whole, with no two squares or places on top of each other", async () => {
  const { page } = await sit({ variant: "hard" });
  await reach(page, "yours");
  assert.equal(await page.locator(".tile").count(), 20);
  assert.equal(await page.locator(".tile.corner").count(), 4);
  assert.equal(await page.locator(".square-number").count(), 80);

  const paths = ["EEEEESSSWWWWWSSSEEE", "E".repeat(19), "ESESESESESESESESESE", "EESSEENNEESSEENNEES", "EESSWWWWNNNNEEEEEES"];
  await serveModules(page);
  const faults = await page.evaluate(async (paths) => {
    const { layOut, distance } = await import("/page/games/choosy-sushi/layout.js");
    return paths.filter((path) =>
      [true, false].some((upright) => {
        const { squares, places, die, box } = layOut(path, upright);
        const points = [...squares, ...places, die];
        const outside = ({ x, y }) => !(x > box.x && y > box.y && x < box.x + box.width && y < box.y + box.height);
        return points.some((a, i) => outside(a) || points.slice(0, i).some((b) => distance(a, b) < 24));
      }),
    );
  }, paths);
  assert.deepEqual(faults, []);
  await page.close();
});

test("a spectator sees the trays, but no order, no value and nothing to click", async () => {
  const { page, next, spectator } = await sit({}, { players: 3 });
  await clickOn(await prepare(page, collect(await next())));
  const { view } = await next();
  const watcher = await visit(browser, spectator);
  await reach(watcher, "waiting");
  assert.deepEqual(await drawn(watcher), placed(view));
  assert.equal(await watcher.locator(".tray").count(), 3);
  assert.equal(await watcher.locator(".slot.wanted, .dish .jotting, [data-key]").count(), 0);
  await watcher.close();
  await page.close();
});

test("each decision fits 390 pixels, and axe finds nothing serious in it", async () => {
  const { page, next } = await sit({}, { players: 3, width: 390, height: 844 });
  const policy = dabbler();
  const unseen = new Set(["start", "turn", "slide", "look", "walk", "pick_up", "return"]);
  while (unseen.size > 0) {
    const table = await next();
    const last = await prepare(page, policy(table));
    if (unseen.delete(table.view.phase.name)) {
      await fits(page);
      await audit(page);
    }
    const isConfirming = await choice(page, "confirm").isVisible();
    await clickOn(last);
    // Targets this close together are only picked by a press.
    if (!isConfirming && (await choice(page, "confirm").isVisible())) await clickOn(choice(page, "confirm"));
  }
  await page.close();
});

test("the keyboard alone starts, repairs, backs out and walks", async () => {
  const { page, next, table: current } = await sit({});
  const focused = () => page.evaluate(() => document.activeElement.dataset.key);
  const go = async (key, by = "ArrowRight") => {
    for (let presses = 0; (await focused()) !== key; presses++) {
      assert.ok(presses < 40, `${by} never reaches ${key}`);
      await page.keyboard.press(by);
    }
    await page.keyboard.press("Enter");
  };
  await next();
  await go("start 12", "Tab");
  assert.equal((await next()).view.seats[0].waiter, 12);

  await go("repair");
  await go("corner 0");
  await page.keyboard.press("Escape");
  assert.ok((await keysOn(page)).includes("move"));
  for (const key of ["repair", "corner 6", "repair 6 3"]) await go(key);
  assert.equal((await drawn(page)).waiters[1], 6);
  assert.equal((await current()).view.seats[0].waiter, 12);
  await page.keyboard.press("Space");
  assert.equal((await next()).view.seats[0].waiter, 6);

  await go("move");
  assert.ok((await next()).legal.includes("walk -1"));
  await go("walk -1", "ArrowLeft");
  assert.equal((await next()).view.seats[0].waiter, 5);
  await page.close();
});

test("steps are animated, but not under reduced motion", async () => {
  for (const reducedMotion of [false, true]) {
    const { page, next } = await sit({}, { reducedMotion });
    const table = await next();
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      window.animated = 0;
      Element.prototype.animate = function (...settings) {
        if (this.closest(".sushi")) window.animated++;
        return animate.apply(this, settings);
      };
    });
    await clickOn(await prepare(page, collect(table)));
    const { view } = await next();
    assert.equal(await page.evaluate(() => window.animated > 0), !reducedMotion);
    assert.deepEqual(await drawn(page), placed(view));
    await page.close();
  }
});
