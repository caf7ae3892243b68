// Several people at one device.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { audit, launch, reach, startServer, visit } from "./harness.js";

const server = await startServer();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

const button = (page, name) => page.getByRole("button", { name, exact: true });
const onView = (page) => page.evaluate(() => [...document.querySelectorAll("#room *")].some((it) => it.checkVisibility({ visibilityProperty: true })));

test("a secret order is shown only to whoever says that they hold the device, even after a reload", async () => {
  const page = await visit(browser, server.url);
  await page.getByLabel("Player in seat 2").selectOption("human");
  await page.getByLabel("Name for seat 1").fill("Ann");
  await page.getByLabel("Name for seat 2").fill("Bea");
  await page.getByLabel("We share this device").check();
  await button(page, "Start playing").click();
  await button(page, "I am Ann").waitFor();
  assert.equal(await onView(page), false);
  await audit(page);
  await button(page, "I am Ann").click();
  await page.locator("#cover").waitFor({ state: "hidden" });
  const order = () => page.locator(".order").evaluate((it) => it.innerHTML);
  const anns = await order();
  await page.locator('[data-key="start 0"]').dispatchEvent("click");

  await page.locator("#turn", { hasText: /Ann.?'s screen/ }).waitFor();
  await button(page, "Pass to Bea").click();
  for (const arrive of [() => {}, () => page.reload(), () => page.goto(server.url).then(() => page.locator("#tables a").click())]) {
    await arrive();
    await button(page, "I am Bea").waitFor();
    await page.keyboard.press("Enter");
    assert.equal(await onView(page), false);
  }
  await button(page, "I am Bea").click();
  await page.locator("#turn", { hasText: /Bea.?'s turn/ }).waitFor();
  assert.notEqual(await order(), anns);
  await page.close();
});

test("an open auction goes round with no cover and can be undone, and each secret pick has one", async () => {
  const { links, spectator } = await server.open({ game: "under-the-cupboard", seats: ["human", "human"], names: ["Ann", "Bea"], seed: 1 });
  const page = await visit(browser, `${links[0]}-${links[1].split("#")[1]}`);
  let table = await server.table(spectator);
  for (let hasUndone = false; table.view.phase.name !== "picking"; table = await server.table(spectator)) {
    const { step, view, waiting_for: [seat] } = table;
    const turn = page.locator(`body[data-state="yours"][data-step="${step}"] #turn`, { hasText: table.seats[seat - 1].name });
    await turn.waitFor();
    assert.equal(await page.locator("#cover").isVisible(), false);
    if (view.phase.name === "bidding" && view.phase.high) {
      if (!hasUndone) await button(page, "Undo").click();
      else await button(page, "Pass").click();
      hasUndone = true;
    } else await (view.phase.name === "bidding" ? page.locator(".uc-bid") : page.locator("[data-action]").nth(step % 2)).click();
    await page.locator(`body:not([data-step="${step}"])`).waitFor();
  }
  assert.equal(table.undos, 1);
  for (const again of [true, false]) {
    await page.getByRole("button", { name: /^I am/ }).click();
    await page.locator("#cover").waitFor({ state: "hidden" });
    await reach(page, "yours");
    await page.locator("[data-action]").first().click();
    if (again) await page.getByRole("button", { name: /^Pass to/ }).click();
  }
  await page.locator("#log", { hasText: "The set was shown" }).waitFor({ state: "attached" });
  await page.close();
});
