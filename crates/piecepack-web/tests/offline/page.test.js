// What only the page with no server does: keeping games, and doing without storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { audit, launch, reach, visit } from "../browser/harness.js";
import { ADDRESS } from "./file.js";

const browser = await launch();
after(() => browser.close());

const button = (page, name) => page.getByRole("button", { name, exact: true });
const press = (page, key) => page.locator(`[data-key="${key}"]`).dispatchEvent("click");
const offline = () => browser.newContext({ offline: true, reducedMotion: "reduce" });

async function begin(context) {
  const page = await visit(browser, ADDRESS, { context });
  await page.getByText("Variants and options").click();
  await page.getByLabel("Seed").fill("5");
  await button(page, "Start playing").click();
  await reach(page, "yours");
  return page;
}

test("nothing that needs a server is shown, and hints and undo work", async () => {
  const context = await offline();
  const front = await visit(browser, ADDRESS, { context });
  await button(front, "Start playing").waitFor();
  assert.equal(await front.getByLabel("Clock").isVisible(), false);
  await audit(front);
  await front.close();

  const page = await begin(context);
  assert.equal(await button(page, "Invite").isVisible(), false);
  await button(page, "Hint").click();
  await page.locator("#notes li").first().waitFor();
  await page.goto(ADDRESS);
  await page.getByRole("radio", { name: "Under the Cupboard" }).check();
  await page.getByLabel("Player in seat 2").selectOption("human");
  await button(page, "Start playing").click();
  const { step } = await reach(page, "yours");
  await page.locator("[data-action]").first().click();
  await reach(page, "yours", step);
  await button(page, "Undo").click();
  await page.locator(`body[data-step="${step}"][data-state="yours"]`).waitFor();
  await page.close();
});

test("two tabs at one table follow each other, and neither undoes the other's steps", async () => {
  const context = await offline();
  const one = await begin(context);
  const other = await visit(browser, ADDRESS, { context });
  await other.locator("#tables a", { hasText: "Your turn" }).click();
  let { step } = await reach(other, "yours");
  for (const page of [one, other, one, other, one, other]) {
    await reach(page, "yours", step - 1);
    await page.locator("[data-key]").first().dispatchEvent("click");
    ({ step } = await reach(page, "yours", step));
  }
  assert.equal((await reach(one, "yours", step - 1)).step, step);
  await one.reload();
  assert.equal((await reach(one, "yours")).step, step);
  for (const page of [one, other]) await page.close();
});

const FAULTS = {
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }),
  refused: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no", "SecurityError"); } }),
};
for (const [name, fault] of Object.entries(FAULTS)) {
  test(`where storage is ${name}, the game goes on and the page says that it is not being kept`, async () => {
    const context = await offline();
    await context.addInitScript(fault);
    const page = await begin(context);
    const { step } = await reach(page, "yours");
    await press(page, "start 0");
    const later = await reach(page, "yours", step);
    await page.locator("#alerts", { hasText: "not being kept" }).waitFor();
    await page.reload();
    assert.deepEqual(await reach(page, "yours"), later);
    await page.close();
  });
}

test("a game that outgrows the storage is not wound back by a visit to the front page", async () => {
  const page = await begin(await offline());
  await page.evaluate(FAULTS.full);
  const { step } = await reach(page, "yours");
  await press(page, "start 0");
  const later = await reach(page, "yours", step);
  await page.locator("#home").click();
  await page.locator("#tables a", { hasText: "Your turn" }).click();
  assert.deepEqual(await reach(page, "yours"), later);
  await page.close();
});

test("a game that release 0.3 kept opens, is reviewed, and its record loads again with its names", async () => {
  const context = await offline();
  const sample = JSON.parse(readFileSync(new URL("../samples/browser-1.json", import.meta.url)));
  const page = await visit(browser, ADDRESS, { context });
  await page.evaluate((sample) => Object.assign(localStorage, sample) && null, sample);
  await page.reload();
  await page.locator("#tables a", { hasText: "won" }).click();
  await reach(page, "over");
  await page.locator("a[download][href^=blob]").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the record").click()]);
  await button(page, "Review").click();
  await page.locator("#review", { hasText: "clear mistake" }).waitFor();

  await page.goto(ADDRESS);
  await page.getByText("Start from a record").click();
  await page.getByLabel("Read it from a file").setInputFiles(await download.path());
  await button(page, "Start playing").click();
  await reach(page, "over");
  assert.match(await page.locator("#seats").textContent(), /Zoë/);

  await page.goto(ADDRESS);
  page.on("dialog", (dialog) => dialog.accept());
  for (let left = 2; left > 0; left--) await page.getByRole("button", { name: "Forget this table" }).first().click();
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage).filter((key) => /kept|table/.test(key))), []);
  await page.close();
});
