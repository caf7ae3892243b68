// The front page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { audit, fits, launch, reach, startServer, tabTo, visit } from "./harness.js";

const server = await startServer();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

const button = (page, name) => page.getByRole("button", { name });

test("a newcomer is playing after one click, and finds the table again", async () => {
  const page = await visit(browser, server.url);
  const { games } = await server.api("/api/games");
  await button(page, "Start playing").waitFor();
  assert.deepEqual(await page.locator(".game:has(.cover svg) strong").allTextContents(), games.map(({ title }) => title));
  await audit(page);
  await button(page, "Start playing").click();
  await reach(page, "yours");
  const address = page.url();
  assert.match(address, /\/t\/\w+$/, "the token has left the address");
  await page.reload();
  await reach(page, "yours");

  await page.getByRole("link", { name: "All games" }).click();
  const listed = page.getByRole("link", { name: /You and .*Bot 2.*Your turn/ });
  await listed.waitFor();
  await audit(page);
  await listed.click();
  await reach(page, "yours");
  assert.equal(page.url(), address);

  await page.goto(server.url);
  page.once("dialog", (question) => question.accept());
  await button(page, "Forget this table").click();
  await page.reload();
  await button(page, "Start playing").waitFor();
  assert.ok(await page.locator("#joined").isHidden());
  await page.close();
});

test("seats, clock and options reach the table, and each person gets a link, at 390 pixels", async () => {
  const page = await visit(browser, server.url, { width: 390 });
  await page.getByRole("radio", { name: "Under the Cupboard" }).check();
  await button(page, "Add a seat").click();
  await page.getByLabel("Name for seat 1").fill("Ann");
  await page.getByLabel("Player in seat 2").selectOption("Hard bot");
  await page.getByLabel("Player in seat 3").selectOption("Person");
  await page.getByLabel("Name for seat 3").fill("Bea");
  await page.getByLabel("Clock").selectOption("10 minutes");
  await page.getByText("Variants and options").click();
  await page.getByRole("spinbutton", { name: "Cash" }).fill("60");
  await page.getByRole("spinbutton", { name: "Elephant" }).fill("7");
  await button(page, "Add to the combos").click();
  const combo = page.locator(".entry").last();
  await combo.getByLabel("Name").fill("Soup");
  await combo.getByLabel("Onion").check();
  await combo.getByLabel("Bonus").fill("5");
  await page.getByLabel("Seed").fill("18446744073709551615");
  await fits(page);
  await audit(page);
  await button(page, "Open the table").click();

  await page.getByRole("dialog").waitFor();
  const links = await page.locator(".links input").evaluateAll((fields) => fields.map(({ value }) => value));
  const tables = await Promise.all(links.map(server.table));
  assert.deepEqual(tables.map(({ seat }) => seat), [3, null, 1]);
  const [{ seats, rules, clock, seeded }] = tables;
  assert.deepEqual(seats.map(({ name, level }) => name || level), ["Ann", "hard", "Bea"]);
  assert.deepEqual([rules.cash, rules.points.elephant, clock, seeded], [60, 7, 600, true]);
  assert.deepEqual(rules.combos.at(-1), { name: "Soup", items: ["onion"], bonus: 5 });
  await audit(page);

  await page.getByRole("link", { name: "Take your seat" }).click();
  await page.getByText("can foresee the dice").waitFor();
  await button(page, "Invite").click();
  assert.equal(await page.getByRole("textbox", { name: "Link for Bea" }).inputValue(), links[0]);
  await page.close();
});

test("a refused option is explained, and the usual rules can be restored", async () => {
  const page = await visit(browser, server.url, { allow: /status of 400/ });
  await page.getByText("Variants and options").click();
  await page.getByLabel("Layout").fill("NNN");
  await button(page, "Start playing").click();
  await page.getByRole("alert").getByText("layout").waitFor();
  await button(page, "Restore the usual rules").click();
  await button(page, "Start playing").click();
  await reach(page, "yours");
  await page.close();
});

test("the seats stay within what the game allows", async () => {
  const page = await visit(browser, server.url);
  await page.getByRole("radio", { name: "Under the Cupboard" }).check();
  assert.equal(await button(page, "Remove seat").count(), 0);
  while (await button(page, "Add a seat").isVisible()) await button(page, "Add a seat").click();
  assert.equal(await page.locator("#seats li").count(), 5);
  await page.getByLabel("Name for seat 3").fill("Cy");
  await page.getByRole("radio", { name: "Choosy Sushi" }).check();
  await button(page, "Remove seat 2").click();
  assert.equal(await page.locator("#seats li").count(), 3);
  assert.equal(await page.getByLabel("Name for seat 2").inputValue(), "Cy");
  await page.close();
});

test("a table is opened and played by keyboard alone", async () => {
  const page = await visit(browser, server.url);
  await button(page, "Start playing").waitFor();
  await tabTo(page, "[name=game]");
  await page.keyboard.press("ArrowRight");
  await tabTo(page, "#open");
  await page.keyboard.press("Enter");
  let { step } = await reach(page, "yours");
  assert.equal(await page.locator("h1").textContent(), "Under the Cupboard");

  await tabTo(page, "#show-rules");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Escape");
  await page.locator("#show-rules:focus").waitFor();

  for (let decisions = 0; decisions < 10; decisions++) {
    await tabTo(page, "[data-action]");
    await page.keyboard.press("Enter");
    ({ step } = await reach(page, "yours", step));
    await page.locator("#stage :focus, #controls :focus").waitFor();
  }
  await page.close();
});
