// A short game in Firefox, which Playwright can drive only in a build of its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { find, startServer } from "./harness.js";

test("a round of Under the Cupboard is played to the end by clicks in Firefox", async (t) => {
  const server = await startServer();
  t.after(server.stop);
  const executablePath = find("FIREFOX", ["firefox-esr", "firefox"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox: { "ui.prefersReducedMotion": 1 } });
  t.after(() => browser.close());
  const { links: [link] } = await server.open({ game: "under-the-cupboard", seats: ["human", "random"], rules: { rounds: 1 }, seed: 1 });
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(link);

  const isPast = (step) => {
    const { dataset } = document.body;
    return ["yours", "over"].includes(dataset.state) && dataset.step > step && !document.documentElement.hasAttribute("data-pressed");
  };
  let table = { step: -1 };
  while (!table.winners) {
    await page.waitForFunction(isPast, { polling: 20 }, table.step);
    table = await server.table(link);
    if (!table.winners) await page.click(table.placing ? "#rest" : "[data-action]");
  }
  assert.match(await page.$eval("#ending", ({ textContent }) => textContent), /won|shared/);
  assert.ok(table.log.some(({ actor }) => actor === 1));
  assert.deepEqual(problems, []);
});
