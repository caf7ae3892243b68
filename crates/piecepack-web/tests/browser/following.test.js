// At each decision, a player can see what has happened since their last.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, reach, startServer, visit } from "./harness.js";

const server = await startServer();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Plays for whoever is waited for, until `isThere` holds for that seat's table. */
async function playUntil({ id, links }, isThere, choose) {
  for (;;) {
    const link = links[(await server.table(links[0])).waiting_for[0] - 1];
    const table = await server.table(link);
    if (isThere(table)) return table;
    await server.api(`/api/tables/${id}/actions`, { link, body: { step: table.step, action: choose(table) } });
  }
}

/** Seat 2 buys the honey and becomes the Guest, and then lands on seat 1's pawns where it can. */
function generous({ legal, seat, view: { grid } }) {
  const onPawn = legal.find((action) => grid.some(({ cell, pawn }) => pawn === 1 && action === `go ${cell}`));
  const bid = seat === 2 && legal.find((action) => action === "bid 1");
  return onPawn ?? (bid || (["pass", "leave"].find((action) => legal.includes(action)) ?? legal.at(-1)));
}

const factsOf = ({ log }) => log.flatMap(({ event }) => event.facts);

test("a Hopeful is told of a rival's visit and its items until they act, even after a reload, and can watch it again", async () => {
  const opened = await server.open({ game: "under-the-cupboard", seats: ["human", "human"], names: ["Ann", "Bea"], rules: { rounds: 8 }, seed: 1 });
  const since = (table) => factsOf({ log: table.log.slice(table.last_choice) });
  const hasWon = (table) => table.seat === 1 && since(table).some(({ kind, seat, from }) => kind === "item_taken" && seat === 1 && from !== 1);
  const table = await playUntil(opened, hasWon, generous);
  const page = await visit(browser, opened.links[0], { width: 390, height: 720 });
  await reach(page, "yours");
  const news = page.getByRole("list", { name: "Since your last choice" });
  assert.match(await news.textContent(), /Bea left the mousehole|expelled Bea/);
  for (const { item } of since(table).filter(({ kind }) => kind === "item_taken")) assert.match(await news.textContent(), new RegExp(`You took the magic ${item}`));

  await button(page, "Watch again").click();
  await page.locator("#question", { hasText: "entered the mousehole" }).waitFor();
  await page.locator(".uc-tile[data-guest]").waitFor();
  await button(page, "Skip").click();
  assert.equal((await reach(page, "yours")).step, table.step);
  await page.locator("[data-action]").first().click();
  await button(page, "Watch again").waitFor({ state: "detached" });
  await page.close();
});

test("a page that has just loaded shows the sold stacks and the spent discs", async () => {
  const opened = await server.open({ game: "under-the-cupboard", seats: ["human", "human"], seed: 1 });
  const thrifty = ({ legal, step }) => legal.find((action) => action === "bid 0") ?? legal.find((action) => action === "pass") ?? legal[step % legal.length];
  await playUntil(opened, ({ view }) => view.phase.stack === 2, thrifty);
  const page = await visit(browser, opened.spectator);
  await page.locator(".uc-tag", { hasText: "Sold" }).waitFor();
  await playUntil(opened, ({ view }) => view.phase.name === "declaring", thrifty);
  await page.reload();
  await page.locator(".uc-spent").waitFor();
  await page.close();
});

test("each turn of Choosy Sushi has a line, and a roll of 0 says that it gave no looks", async () => {
  const opened = await server.open({ game: "choosy-sushi", seats: ["human", "human", "human"], names: ["Ann", "Bea", "Cy"], seed: 1 });
  const drewABlank = ({ log, last_choice }) => log[last_choice + 1]?.event.kind === "roll" && log[last_choice + 1].event.roll === 0;
  await playUntil(opened, (table) => table.seat === 1 && drewABlank(table), ({ legal }) => (legal.includes("monitor") ? "monitor" : legal[0]));
  const page = await visit(browser, opened.links[0]);
  await reach(page, "yours");
  const lines = await page.locator("#news li").allTextContents();
  assert.deepEqual(lines.map((line) => line.split(" ")[0]), ["You", "Bea", "Cy"]);
  assert.match(lines[0], /gave no looks/);
  await page.close();
});

test("a table of bots is watched from its start, with its result untold until the end", async () => {
  const page = await visit(browser, server.url);
  await page.getByLabel("Player in seat 1").selectOption("Normal bot");
  await button(page, "Let the bots play").click();
  const { step } = await reach(page, "showing", 0);
  while (!(await server.table(page.url())).winners);
  const later = await reach(page, ["showing", "over"], step);
  assert.ok(later.state === "showing" && later.step < (await server.table(page.url())).step);
  assert.doesNotMatch(await page.title(), /won/);
  await button(page, "Skip").click();
  await reach(page, "over");
  assert.match(await page.title(), /won/);
  await page.close();
});

test("the log keeps to its end when a panel above it briefly shrinks, but not once the reader scrolls back", async () => {
  const opened = await server.open({ game: "under-the-cupboard", seats: ["human", "human"], seed: 1 });
  await playUntil(opened, ({ step, seat }) => step > 80 && seat === 1, generous);
  const page = await visit(browser, opened.links[0]);
  await reach(page, "yours");
  const log = page.locator("#log");
  /** Lets the whole log fit for less than a frame, shrinks it to `height`, and says whether it shows its end. */
  const isAtEndAfterFlicker = (height) =>
    log.evaluate(async (box, height) => {
      const frame = () => new Promise(requestAnimationFrame);
      await frame().then(frame);
      await new Promise((resolve) => setTimeout(resolve)); // Between frames, as when a step arrives.
      box.scrollBy(0, -1); // A scroll event is on its way, as it is after each step.
      box.style.flex = `0 0 ${box.scrollHeight}px`;
      box.getBoundingClientRect();
      box.style.flex = `0 0 ${height}px`;
      await frame().then(frame).then(frame);
      return box.scrollHeight - box.scrollTop - box.clientHeight < 2;
    }, height);
  assert.ok(await isAtEndAfterFlicker(100));
  await log.evaluate((box) => {
    box.scrollTo({ top: 0 });
    box.querySelector("ol").append(document.createElement("li")); // A step arrives in the same frame.
  });
  assert.ok(!(await isAtEndAfterFlicker(120)));
  await page.close();
});
