// On a phone, the question, every target and the viewer's own pieces are in view together.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, reach, startServer, visit } from "./harness.js";

const server = await startServer();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

const SCREENS = [[390, 720], [360, 600], [800, 360]];
const NEEDED = "#question, #news li, #stage [data-target], #dock button, #dock input, .own .slot, .waiter, .uc-seat[data-own], .uc-held, .uc-will, .uc-worth, .uc-die";

/** What is needed and yet cut off by the window or by a box round it, or lies under something from another part of the page. */
function outOfView(selector) {
  const partOf = (element) => element?.closest("#banner, #messages, #stage, #dock");
  const isOut = (element) => {
    const box = element.getBoundingClientRect();
    const within = ({ left, top, right, bottom }) => box.left > left - 2 && box.top > top - 2 && box.right < right + 2 && box.bottom < bottom + 2;
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      if (getComputedStyle(outer).overflowY !== "visible" && !within(outer.getBoundingClientRect())) return true;
    }
    const over = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return !within({ left: 0, top: 0, right: innerWidth, bottom: innerHeight }) || partOf(over) !== partOf(element);
  };
  const drawn = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility() && element.getBoundingClientRect().width > 0);
  const musts = ["#question", "[data-target], #controls button", ".own .slot, [data-own]"].filter(() => selector.includes("#question"));
  const missing = musts.filter((must) => !drawn.some((element) => element.matches(must)));
  return [...missing, ...drawn.filter(isOut).map((element) => element.getAttribute("aria-label") ?? element.outerHTML.slice(0, 60))];
}

/** Plays seat 1 to the end, watched on every screen, and gives the phases in which it decided. */
async function playThrough(request, choose) {
  const { id, links: [link] } = await server.open(request);
  const pages = [];
  for (const [width, height] of SCREENS) {
    const page = await visit(browser, link, { width, height });
    await reach(page, "yours");
    await page.getByRole("button", { name: "Got it" }).waitFor();
    await page.getByRole("button", { name: "Hint", exact: true }).click();
    await page.locator("#notes li").first().waitFor();
    assert.deepEqual(await page.evaluate(outOfView, NEEDED.replace("#news li", "#notes li")), []);
    await page.getByRole("button", { name: "Hide the hint" }).click();
    pages.push(page);
  }
  const met = new Set();
  for (let step = -1; (await reach(pages[0], ["yours", "over"], step)).state === "yours"; ) {
    const table = await server.table(link);
    ({ step } = table);
    met.add(table.view.phase.name);
    for (const [index, page] of pages.entries()) {
      await reach(page, "yours", step - 1);
      const hidden = await page.evaluate(outOfView, NEEDED);
      assert.deepEqual(hidden, [], `${table.view.phase.name} at step ${step}, at ${SCREENS[index].join(" by ")}`);
    }
    await server.api(`/api/tables/${id}/actions`, { link, body: { step, action: choose(table) } });
  }
  for (const page of pages) await page.close();
  return met;
}

const anyOf = (actions, step) => actions[(7 * step) % actions.length];

for (const variant of ["standard", "hard"]) {
  test(`through a game of Choosy Sushi on the ${variant} belt`, async () => {
    const request = { game: "choosy-sushi", seats: ["human", "random", "random", "random"], rules: { variant, turn_limit: 48 }, seed: 1 };
    let turn = 0;
    const met = await playThrough(request, ({ legal, step, view }) => {
      const verb = view.phase.name === "turn" ? ["move", "monitor", "run", "repair"][turn++ % 4] : "pick";
      return legal.find((action) => action.startsWith(verb)) ?? anyOf(legal, step);
    });
    for (const phase of ["start", "turn", "walk", "look", "slide"]) assert.ok(met.has(phase), phase);
  });
}

for (const [players, more] of [[2, ["declaring"]], [5, []]]) {
  test(`through a game of Under the Cupboard for ${players}`, async () => {
    const names = ["Ann", "Maximiliana", "Maximiliano", "Bartholomew", "Cy"].slice(0, players);
    const request = { game: "under-the-cupboard", seats: ["human", ...Array(players - 1).fill("random")], names, seed: 1 };
    const met = await playThrough(request, ({ legal, step, view: { phase } }) => {
      if (phase.name === "bidding") return legal.find((action) => action === "bid 24") ?? "pass";
      return phase.name === "picking" || phase.name === "declaring" ? legal.at(-1) : anyOf(legal, step);
    });
    for (const phase of ["bidding", "picking", "placing_pawns", "moving", ...more]) assert.ok(met.has(phase), phase);
  });
}

test("the hard belt zooms in on the waiter, and names that are cut keep what tells them apart", async () => {
  const names = ["", "Maximiliana the Great", "Maximiliano the Great", "", ""];
  const screen = { width: 360, height: 600 };
  const sushi = await server.open({ game: "choosy-sushi", seats: ["human", "human"], rules: { variant: "hard" } });
  const page = await visit(browser, sushi.links[0], screen);
  await page.locator('[data-key="start 0"]').dispatchEvent("click");
  await reach(page, "waiting");
  const size = async () => (await page.locator(".tile").first().boundingBox()).width;
  const whole = await size();
  await page.getByRole("button", { name: "Zoom" }).click();
  assert.ok((await size()) > 1.9 * whole);
  assert.deepEqual(await page.evaluate(outOfView, ".waiter"), []);

  const { spectator } = await server.open({ game: "under-the-cupboard", seats: Array(5).fill("human"), names });
  await page.goto(spectator);
  await page.setViewportSize({ width: 800, height: 360 });
  await reach(page, "waiting");
  const tags = await page.locator(".uc-seat .name-tag[title^=Max]").evaluateAll((all) =>
    all.map((tag) => {
      const [head, key, tail] = tag.children;
      return [[head, tail].some((part) => part.scrollWidth > part.clientWidth), key.getBoundingClientRect().right <= tag.getBoundingClientRect().right + 1, key.textContent];
    }),
  );
  assert.deepEqual(tags, [[true, true, "a "], [true, true, "o "]]);
  await page.close();
});

test("the hint's flag plays its own square, close targets are confirmed, and the board comes back for a decision", async () => {
  const { id, links } = await server.open({ game: "choosy-sushi", seats: ["human", "human"], seed: 5 });
  const act = async (seat, action) => server.api(`/api/tables/${id}/actions`, { link: links[seat - 1], body: { step: (await server.table(links[0])).step, action } });
  const page = await visit(browser, links[0], { width: 390, height: 720 });
  const tap = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  };
  const { step } = await reach(page, "yours");
  await tap('[data-key="start 1"] .glow');
  assert.match(await page.locator("#controls .prompt").textContent(), /square 1\b.*\?$/);
  assert.equal((await server.table(links[0])).step, step);
  await page.getByRole("button", { name: "Cancel" }).click();

  await page.getByRole("button", { name: "Hint", exact: true }).click();
  const advised = await page.locator(".target.advised").getAttribute("data-key");
  await tap(".hint");
  await reach(page, "waiting");
  assert.equal(`start ${(await server.table(links[0])).view.seats[0].waiter}`, advised);

  await page.getByRole("button", { name: "More below" }).click();
  await page.getByRole("button", { name: "Back to the board" }).waitFor();
  for (let table; (table = await server.table(links[1])).legal.length > 0; ) await act(2, table.legal[0]);
  await reach(page, "yours");
  assert.equal(await page.locator("#stage").evaluate((stage) => stage.scrollTop), 0);
  await page.close();
});
