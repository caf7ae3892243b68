// The review in a replay.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { audit, fits, launch, reach, startServer, tabTo, visit } from "./harness.js";

const server = await startServer();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

const button = (page, name) => page.getByRole("button", { name, exact: true });
const at = (page, step) => page.locator(`body[data-step="${step}"]`).waitFor();
const record = await readFile(new URL("../positions/thrown-away.game", import.meta.url), "utf8");

for (const width of [1280, 390]) {
  test(`a mistake is marked, explained and played on from at ${width} pixels`, async () => {
    const { links } = await server.open({ record, seats: ["human", "human"], names: ["<b>Ann</b>", "Bo"] });
    const page = await visit(browser, links[0], { width });
    await reach(page, "over");
    await button(page, "Review").click();
    const graph = page.getByRole("slider", { name: "Chance of winning" });
    await graph.waitFor();
    await page.getByRole("button", { name: "Mistake 1" }).click();
    await at(page, 4);
    await page.getByText("Better: Deliver your order, for 100%.").waitFor();
    await page.getByText("Clear mistakes cost 100 points.").waitFor();
    await fits(page);
    await audit(page);

    await tabTo(page, "#review .graph");
    await page.keyboard.press("Home");
    await at(page, 0);
    await page.keyboard.press("ArrowRight");
    await at(page, 4);
    assert.match(await graph.getAttribute("aria-valuetext"), /^Decision 2: 0%, a mistake$/);
    await page.keyboard.press("ArrowLeft");
    await at(page, 0);
    await page.locator('#review .mistake[data-step="4"]').click();
    await at(page, 4);

    await button(page, "Play on from here").click();
    assert.deepEqual(await reach(page, "yours"), { state: "yours", step: 4 });
    await page.locator('[data-key="deliver"]').click();
    await page.getByRole("heading", { name: "You won" }).waitFor();
    await page.locator("#seats").getByText("Bot 2").waitFor();
    await page.close();
  });
}

test("a spectator picks whose game to review, and can ask again after a failure", async () => {
  const { spectator } = await server.open({ record, seats: ["human", "human"] });
  const page = await visit(browser, spectator, { allow: /ERR_FAILED/ });
  await reach(page, "over");
  await button(page, "Replay").click();
  await page.getByLabel("Whose game").selectOption("2");
  await page.route(/review$/, (route) => route.abort(), { times: 1 });
  await button(page, "Review this seat's choices").click();
  await page.locator("#review").getByText("The server cannot be reached.").waitFor();
  const asked = page.waitForRequest(/seats\/2\/review$/);
  await button(page, "Review this seat's choices").click();
  await asked;
  await page.getByText("No clear mistakes").waitFor();
  await button(page, "Leave the replay").click();
  assert.ok(await page.locator("#review").isHidden());
  await page.close();
});
