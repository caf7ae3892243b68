// Tables that start from a position.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { audit, fits, launch, reach, startServer, visit } from "./harness.js";

const server = await startServer();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

const path = (name) => fileURLToPath(new URL(`../positions/${name}.game`, import.meta.url));
const button = (page, name) => page.getByRole("button", { name });

async function openForm(screen) {
  const page = await visit(browser, server.url, screen);
  await page.getByText("Start from a record or position").click();
  return page;
}

/** Clicks the first thing that matches `choices` at each decision, and gives the number of the last step. */
async function playOut(page, choices) {
  for (let step = -1; ; ) {
    const reached = await reach(page, ["yours", "over"], step);
    if (reached.state === "over") return reached.step;
    step = reached.step;
    await page.locator(choices).first().click();
  }
}

async function openReplay(page, length) {
  await button(page, "Replay").click();
  await page.locator('body[data-step="0"]').getByText(`0 / ${length}`).waitFor();
  await page.getByText("The game starts here.").waitFor();
}

test("a pasted mousehole is played out by clicks, replayed from its start, and played again", async () => {
  const page = await openForm({ width: 390 });
  await page.getByLabel("Record or position").fill(await readFile(path("mousehole"), "utf8"));
  await page.getByRole("radio", { name: "Under the Cupboard", checked: true }).waitFor();
  assert.ok(await page.getByText("Variants and options").isHidden());
  await fits(page);
  await audit(page);
  await button(page, "Start playing").click();
  await reach(page, "yours");
  await page.getByText("chose its seed or its position").waitFor();
  const tiles = () => page.locator("[data-cell]").count();
  assert.equal(await tiles(), 36);

  const length = await playOut(page, '[data-action^="go "], [data-action="leave"]');
  await page.locator("#ending .victory").waitFor();
  await openReplay(page, length);
  assert.equal(await page.locator(".uc-board").getAttribute("data-phase"), "moving");
  await button(page, "Next").click();
  await page.locator('body[data-step="1"]').waitFor();
  await button(page, "Leave the replay").click();
  await button(page, "Rematch").click();
  assert.deepEqual(await reach(page, "yours"), { state: "yours", step: 0 });
  await page.close();
});

test("a belt from a file is played out by clicks, and replayed from its start", async () => {
  const page = await openForm();
  await page.getByRole("radio", { name: "Under the Cupboard" }).check();
  await button(page, "Add a seat").click();
  await page.getByLabel("Read it from a file").setInputFiles(path("last-turn"));
  await page.getByLabel("Player in seat 3").waitFor({ state: "detached" });
  await button(page, "Start playing").click();
  await reach(page, "yours");
  assert.equal(await page.locator("[data-dish]").count(), 20);
  assert.equal(await page.locator(".own .slot.served").count(), 3);

  const length = await playOut(page, '[data-key="move"], [data-key="stay"], [data-key="skip"]');
  await page.locator("#ending .victory").waitFor();
  await openReplay(page, length);
  await audit(page);
  await page.close();
});

test("a position that is over has an ending and a replay", async () => {
  const record = 'format = 2\ngame = "under-the-cupboard"\nrules.players = 2\n[position]\nphase = "over"\nround = 4\n---';
  const { spectator } = await server.open({ record, seats: ["human", "human"] });
  const page = await visit(browser, spectator);
  await reach(page, "over");
  await openReplay(page, 0);
  await button(page, "Play").first().click();
  await page.close();
});

test("a bad record is refused as text, with its line, and is kept for mending", async () => {
  const page = await openForm({ allow: /400/ });
  const record = 'format = 1\ngame = "choosy-sushi"\n---\n1 <b>run</b>';
  await page.getByLabel("Record or position").fill(record);
  await button(page, "Start playing").click();
  await page.locator("#refusal").getByText("line 4: 1 <b>run</b>").waitFor();
  assert.equal(await page.getByLabel("Record or position").inputValue(), record);

  await page.getByLabel("Record or position").fill("");
  await page.getByText("Variants and options").waitFor();
  await button(page, "Start playing").click();
  await reach(page, "yours");
  await page.close();
});

test("a dish that a rival must want is not offered as the viewer's", async () => {
  const { links } = await server.open({ record: await readFile(path("five-refused"), "utf8"), seats: ["human", "human"] });
  const page = await visit(browser, links[0], { width: 390 });
  await reach(page, "yours");
  assert.match(await page.locator('[data-key="pick"]').textContent(), /It is not in your order/);
  assert.equal(await page.locator(".sushi-controls .primary").getAttribute("data-key"), "skip");
  assert.equal(await page.locator('.dish[data-square="15"] .jotting.needed').textContent(), "5");
  await fits(page);
  await page.close();
});
