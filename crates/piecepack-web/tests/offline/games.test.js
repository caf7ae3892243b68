// Whole games from a file on the disk, in both browsers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { BINARY, find, startServer } from "../browser/harness.js";
import { ADDRESS, FILE } from "./file.js";

const server = await startServer();
after(server.stop);

const BROWSERS = {
  Chromium: {
    executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: ["--force-prefers-reduced-motion", "--host-resolver-rules=MAP * ~NOTFOUND", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  },
  Firefox: {
    browser: "firefox",
    executablePath: find("FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1, "network.dns.disabled": true },
  },
};

/** Waits for a decision past `step`, and presses one of its choices. Gives the step, or null at the end. */
async function decide(step) {
  const { dataset } = document.body;
  const isDue = () => dataset.state === "over" || (dataset.state === "yours" && dataset.step > step);
  while (!isDue()) await new Promise((resolve) => setTimeout(resolve, 5));
  const now = Number(dataset.step);
  while (dataset.state === "yours" && Number(dataset.step) === now) {
    const choices = document.querySelectorAll("[data-action], [data-key]:not([data-key=cancel])");
    (document.querySelector("[data-key=confirm]") ?? choices[(7 * now) % choices.length]).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
  return dataset.state === "over" ? null : now;
}

/** The record of a served game in which seat 1 chooses as it did in `record`. */
async function served(game, seats, record, file) {
  const { log } = JSON.parse(execFileSync(BINARY, ["replay", file, "--as", "1", "--json"]));
  const actions = record.split("---\n")[1].split("\n");
  const { id, links: [link] } = await server.open({ game, seats, names: seats.map((_, index) => (index ? "" : "Zoë")), seed: 7 });
  for (let table; !(table = await server.table(link)).winners; ) {
    const action = actions[log.findIndex(({ actor }, index) => index >= table.step && actor === 1)];
    if (table.legal.length > 0) await server.api(`/api/tables/${id}/actions`, { link, body: { step: table.step, action } });
  }
  return (await fetch(`${server.url}/api/tables/${id}/record`)).text();
}

test("the file is under 3 MB", () => assert.ok(statSync(FILE).size < 3e6));

for (const [name, settings] of Object.entries(BROWSERS)) {
  for (const [game, title] of [["choosy-sushi", "Choosy Sushi"], ["under-the-cupboard", "Under the Cupboard"]]) {
    test(`${title} is played in ${name} across a reload, and its record is the server's`, async (t) => {
      const browser = await puppeteer.launch(settings);
      t.after(() => browser.close());
      const page = await browser.newPage();
      const problems = [];
      page.on("pageerror", (error) => problems.push(error.message));
      await page.goto(ADDRESS);
      await page.locator(`input[aria-label="${title}"]`).click();
      await page.type("#seats input", "Zoë");
      await page.$eval("#seed", (field) => (field.value = "7"));
      await page.select("#seats li:nth-child(2) select", "normal");
      const seats = await page.$$eval("#seats select", (all) => all.map(({ value }) => value));
      await page.$eval("#open", (button) => button.click());
      await page.waitForSelector("#room:not([hidden])");

      for (let step = -1, count = 0; (step = await page.evaluate(decide, step)) !== null; ) {
        if (++count !== 10) continue;
        await page.reload();
        await page.waitForSelector("#room:not([hidden])");
        assert.ok((await page.evaluate(() => Number(document.body.dataset.step))) >= step);
      }
      await page.waitForSelector("a[download][href^=blob]");
      const record = await page.$eval("a[download]", async ({ href }) => (await fetch(href)).text());
      const file = join(server.data, `${name}-${game}.txt`);
      writeFileSync(file, record);
      assert.equal(record, await served(game, seats, record, file));
      assert.equal(JSON.parse(execFileSync(BINARY, ["report", file, "--json"])).games, 1);
      assert.deepEqual(problems, []);
    });
  }
}
