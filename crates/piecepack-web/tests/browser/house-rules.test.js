// House rules, in the opening form and on both boards.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { audit, fits, launch, reach, startServer, visit } from "./harness.js";

const server = await startServer();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

const position = (name) => readFile(new URL(`../positions/${name}.game`, import.meta.url), "utf8");

test("the form folds house rules away, unfolds them at a bad value, and sends them with the rest", async () => {
  const page = await visit(browser, server.url, { width: 390 });
  await page.getByRole("radio", { name: "Under the Cupboard" }).check();
  await page.getByText("Variants and options").click();
  const [fold, rounds] = [page.getByText("House rules", { exact: true }), page.getByLabel("Rounds")];
  assert.ok(await rounds.isHidden());
  await page.getByLabel("Item", { exact: true }).fill("30");
  await fold.click();
  await rounds.fill("9");
  await page.getByLabel("Hopeful").fill("4");
  await fold.click();
  await page.getByRole("button", { name: "Start playing" }).click();
  await rounds.fill("8");
  await fits(page);
  await audit(page);
  await page.getByRole("button", { name: "Start playing" }).click();
  await reach(page, "yours");
  const { rules } = await server.table(page.url());
  assert.deepEqual([rules.rounds, rules.points.hopeful, rules.points.item], [8, 4, 30]);
  await page.getByLabel("Round 1 of 8").waitFor();
  await fits(page);
  await page.close();
});

test("a preset follows the number of seats, says what it changes, and keeps the opener's own changes", async () => {
  const { games } = await server.api("/api/games");
  const { presets, defaults } = games.find(({ name }) => name === "under-the-cupboard");
  const balanced = (count) => presets.find(({ name, players }) => name === "balanced" && players === count).rules;
  const flat = ({ points, ...rest }) => Object.values({ ...rest, players: 0 }).concat(Object.values(points)).map((value) => JSON.stringify(value));
  const changes = (count) => flat(balanced(count)).filter((value, index) => value !== flat(defaults)[index]).length;

  const page = await visit(browser, server.url, { width: 390 });
  const [preset, listed] = [page.locator("#preset"), page.locator("#preset-changes li")];
  await page.getByRole("radio", { name: "Choosy Sushi" }).check();
  assert.deepEqual(await preset.locator("option").allTextContents(), ["Usual", "Brisk"]);
  await page.getByRole("radio", { name: "Under the Cupboard" }).check();
  await page.getByText("Variants and options").click();
  await page.getByLabel("Item", { exact: true }).fill("77");
  await preset.selectOption("Balanced");
  for (const count of [3, 4]) {
    await page.getByRole("button", { name: "Add a seat" }).click();
    await page.getByText(`For ${count} players, this preset`).waitFor();
    assert.equal(await listed.count(), changes(count));
  }
  await preset.selectOption("Usual");
  assert.equal(await listed.count(), 0);
  await preset.selectOption("Balanced");
  await fits(page);
  await audit(page);
  await page.getByRole("button", { name: "Start playing" }).click();
  await reach(page, "yours");
  const { rules } = await server.table(page.url());
  assert.deepEqual(rules, { ...balanced(4), points: { ...balanced(4).points, item: 77 } });
  await page.close();
});

test("Under the Cupboard shows even stacks, a first bidder, income, a resting Guest and new points", async () => {
  const points = { hopeful: 4, cash: 1 };
  const rules = { rounds: 8, income: 20, stacks: "even", first_bidder: "divider", last_guest: "rests", points };
  const { id, links } = await server.open({ game: "under-the-cupboard", seats: ["human", "human", "human"], seed: 1, rules });
  /** Pays nothing, and otherwise takes the last choice, until `isThere`. Gives the table of the seat to act. */
  async function advance(isThere) {
    for (;;) {
      const link = links[(await server.table(links[0])).waiting_for[0] - 1];
      const table = await server.table(link);
      if (isThere(table.view)) return table;
      const action = ["bid 0", "pass"].find((bid) => table.legal.includes(bid)) ?? table.legal.at(-1);
      await server.api(`/api/tables/${id}/actions`, { link, body: { step: table.step, action } });
    }
  }
  const { seat } = await advance(({ round }) => round === 2);
  const page = await visit(browser, links[seat - 1]);
  await reach(page, "yours");
  await page.getByText("will bid first").first().waitFor();
  await page.locator('[data-action^="stack "]').first().click();
  await page.waitForFunction(() => document.querySelectorAll('[data-action^="stack "]').length === 2);

  await advance(({ phase }) => phase.name === "picking");
  await page.getByText("You were the Guest, and rest this round.").first().waitFor();
  assert.equal(await page.locator(`[data-place="${seat}"] .uc-note`).textContent(), "Resting");
  assert.equal(await page.locator("[data-action]").count(), 0);
  await audit(page);
  await page.getByRole("button", { name: "Score" }).click();
  await page.getByRole("row", { name: "1 visit as a Hopeful at 4 4" }).first().waitFor();
  assert.equal(await page.getByRole("row", { name: "120 cash, at 1 for each full 10 12" }).count(), 3);
  await page.close();
});

test("Choosy Sushi offers no second repair, and a sure delivery wins with no roll", async () => {
  const { links: [link] } = await server.open({ game: "choosy-sushi", seats: ["human", "greedy"], record: await position("sure-delivery") });
  const page = await visit(browser, link);
  await reach(page, "yours");
  await page.getByText("You repaired last turn").first().waitFor();
  assert.equal(await page.getByRole("button", { name: "Repair" }).count(), 0);
  await page.getByRole("button", { name: /Deliver.*win at once/i }).click();
  assert.deepEqual(await reach(page, "over"), { state: "over", step: 1 });
  await page.locator("#ending .victory").waitFor();
  await page.close();
});
