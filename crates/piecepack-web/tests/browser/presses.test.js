// One deliberate press makes at most one decision.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, reach, startServer, tabTo, visit } from "./harness.js";

const server = await startServer();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

const PEOPLE = { seats: ["human", "human"], seed: 1 };
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function middleOf(thing) {
  const { x, y, width, height } = await thing.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The page's timers stand still until the second press, so that a slow computer cannot stretch the gap. */
async function doubleClick(thing, isAnswered) {
  const page = thing.page();
  const [x, y] = await middleOf(thing);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 2000));
  await page.mouse.click(x, y);
  for (let polls = 0; !(await isAnswered()); polls++) assert.ok(polls < 2000, "the first press does nothing");
  await page.clock.runFor(300);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.clock.resume();
}

const sit = (link, screen) => visit(browser, link, { ...screen, hasty: false, clock: true });
const isAsked = (page, step) => () => page.evaluate((step) => document.body.dataset.state === "yours" && document.body.dataset.step > step, step);
const stillAt = async (page, step) => assert.deepEqual(await reach(page, ["yours", "sending", "showing", "waiting"]), { state: "yours", step });

/** Plays Choosy Sushi through the API until seat 1 is in a `phase` that `isRight`. */
async function sushiAt(verb, isRight) {
  const { id, links } = await server.open({ game: "choosy-sushi", ...PEOPLE });
  for (;;) {
    const link = links[(await server.table(links[0])).to_act - 1];
    const table = await server.table(link);
    if (table.seat === 1 && isRight(table)) return { link, table };
    const action = [verb, "stay", "skip"].find((wanted) => table.legal.includes(wanted)) ?? table.legal[0];
    await server.api(`/api/tables/${id}/actions`, { link, body: { step: table.step, action } });
  }
}

test("a double click deals one disc, which can be taken back, and the keyboard stays on its stack", async () => {
  const { links } = await server.open({ game: "under-the-cupboard", ...PEOPLE });
  const [page, rival] = [await sit(links[1]), await visit(browser, links[0])];
  const { step } = await reach(page, "yours");
  await doubleClick(page.locator('[data-action="stack 16 2"]'), isAsked(page, step));
  await stillAt(page, step + 1);
  await reach(rival, "waiting", step);

  await button(page, "Undo").click();
  for (const each of [page, rival]) await each.locator(`body[data-step="${step}"] [aria-label="Stack 2, empty"]`).waitFor();
  assert.equal(await rival.locator("#alerts").textContent(), "");
  assert.ok(await button(page, "Undo").isHidden());

  await tabTo(page, '[data-action="stack 16 2"]');
  await page.keyboard.press("Enter");
  await page.locator('[data-action="stack 15 2"]:focus').waitFor();
  await reach(rival, "waiting", step);
  await rival.close();
  await page.close();
});

test("a double click on a walk does not pick up the dish, nor one on Cancel play what takes its place", async () => {
  const endsBesideADish = ({ aids, view }) => Object.keys(aids.previews).find((action) => view.dishes.some(({ square }) => square === aids.previews[action].waiters?.[0][1]));
  const walking = await sushiAt("move", (table) => table.view.phase.name === "walk" && endsBesideADish(table));
  const page = await sit(walking.link);
  await reach(page, "yours");
  await doubleClick(page.locator(`[data-key="${endsBesideADish(walking.table)}"]`), isAsked(page, walking.table.step));
  await stillAt(page, walking.table.step + 1);
  await page.close();

  const { link, table } = await sushiAt("move", ({ view }) => view.phase.name === "turn");
  const phone = await sit(link, { width: 390, height: 720 });
  await button(phone, /^Repair/).click();
  await doubleClick(button(phone, "Cancel"), () => button(phone, /^Move/).isVisible());
  await stillAt(phone, table.step);
  assert.ok(await button(phone, /^Move/).isVisible());
  await phone.close();
});

test("a double click on the form's button leaves the links open", async () => {
  const page = await sit(server.url);
  await page.getByLabel("Player in seat 2").selectOption("Person");
  await button(page, "Open the table").scrollIntoViewIfNeeded();
  await doubleClick(button(page, "Open the table"), () => page.getByRole("dialog").isVisible());
  assert.ok(await page.getByRole("dialog").isVisible());
  await page.close();
});

test("a double click hands over one seat of two that are late", async () => {
  const { links, spectator } = await server.open({ game: "choosy-sushi", seats: ["human", "human", "human"], clock: 1 });
  const page = await sit(links[2]);
  await button(page, "Start the clock now").click();
  await button(page, "Let a bot play for Seat 2").waitFor();
  const first = button(page, "Let a bot play for Seat 1");
  await doubleClick(first, () => first.isHidden());
  await page.evaluate(() => fetch("/api/games").then(() => {}));
  assert.deepEqual((await server.table(spectator)).seats.map(({ level }) => level), ["normal", null, null]);
  await page.close();
});

test("a click on a square that is not lit plays nothing, however near a lit one is", async () => {
  const { link, table } = await sushiAt("monitor", ({ view }) => view.phase.name === "look" && view.phase.looked.length > 0);
  const page = await visit(browser, link);
  await reach(page, "yours");
  await page.mouse.click(...(await middleOf(page.locator(`[data-dish="${table.view.phase.looked[0]}"] .face`))));
  await stillAt(page, table.step);
  await page.close();

  const walking = await sushiAt("move", ({ view }) => view.phase.name === "walk");
  const { phase, seats, squares } = walking.table.view;
  const walker = await visit(browser, walking.link);
  await reach(walker, "yours");
  await walker.mouse.click(...(await middleOf(walker.locator(".square-number").nth((seats[0].waiter + phase.most + 1) % squares))));
  await stillAt(walker, walking.table.step);
  await walker.close();
});
