// Finding one's table and seat, in any number of windows and in other browsers.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, reach, startServer, visit } from "./harness.js";

const FAR = "games.test";
const server = await startServer(["--allow-host", FAR]);
const browser = await launch([`--host-resolver-rules=MAP ${FAR} 127.0.0.1`]);
after(() => Promise.all([browser.close(), server.stop()]));

const SUSHI = { game: "choosy-sushi", seats: ["human", "human"], names: ["Ann", "Bea"], seed: 1 };
const button = (page, name) => page.getByRole("button", { name, exact: true });
const start = (page) => page.locator('[data-key="start 0"]').dispatchEvent("click");

test("a browser with two seats is asked which, and its list tells of a bot in a seat and of a rematch", async () => {
  const { id, links } = await server.open(SUSHI);
  const page = await visit(browser, links[0]);
  await reach(page, "yours");
  await page.goto(links[1]);
  await reach(page, "waiting");
  const listed = async (words) => {
    await page.goto(server.url);
    await page.locator("#tables a", { hasText: words }).click();
  };
  await listed(/Waiting for .?Ann/);
  await page.getByRole("dialog", { name: "Which seat is yours?" }).getByRole("link", { name: "Bea" }).click();
  await page.locator("#seats", { hasText: "Bea you" }).waitFor();

  const handOver = (seat) => server.api(`/api/tables/${id}/seats/${seat}`, { link: links[seat - 1], method: "PATCH", body: { player: "normal" } });
  await page.goto(server.url);
  await handOver(2);
  await handOver(1);
  while (!(await server.table(links[0])).winners);
  await server.api(`/api/tables/${id}/rematch`, { link: links[0], method: "POST" });
  await listed("A rematch is waiting");

  const other = await server.open(SUSHI);
  await server.api(`/api/tables/${other.id}/seats/2`, { link: other.links[1], method: "PATCH", body: { player: "normal" } });
  await page.goto(other.links[1].replace("#", "/#"));
  await reach(page, "waiting");
  await listed("A bot is playing your seat");
  await page.close();
});

test("eight pages on view in one browser all play and follow", async () => {
  const context = await browser.newContext({ reducedMotion: "reduce" });
  const pairs = [];
  for (let count = 0; count < 4; count++) {
    const { links } = await server.open(SUSHI);
    pairs.push([await visit(browser, links[0], { context }), await visit(browser, links[1], { context })]);
  }
  for (const [ann] of pairs) await start(ann);
  for (const [, bea] of pairs) await reach(bea, "yours");
  for (const page of pairs.flat()) await page.close();
  await context.close();
});

test("a move that is held up says so, until it gets through", async () => {
  const { links } = await server.open(SUSHI);
  const page = await visit(browser, links[0], { allow: /net::ERR_/ });
  await page.route("**/actions*", (route) => route.abort());
  await start(page);
  await page.locator("#alerts", { hasText: "has not got through" }).waitFor();
  await page.unroute("**/actions*");
  await reach(page, "waiting");
  assert.equal(await page.locator("#alerts").textContent(), "");
  await page.close();
});

test("the form outlasts a look at the other game, and refuses two seats of one name", async () => {
  const page = await visit(browser, server.url, { allow: /status of 400/ });
  const pick = (name) => page.getByRole("radio", { name }).check();
  await page.getByText("Variants and options").click();
  await page.getByLabel("Layout").fill("NNN");
  await button(page, "Start playing").click();
  await page.getByRole("alert").getByText("layout").waitFor();
  await page.getByLabel("Layout").fill("NNE");
  assert.equal(await page.locator("#refusal").textContent(), "");

  await pick("Under the Cupboard");
  while (await button(page, "Add a seat").isVisible()) await button(page, "Add a seat").click();
  await page.getByRole("spinbutton", { name: "Cash" }).fill("60");
  await page.getByLabel("Name for seat 5").fill("Sam");
  await pick("Choosy Sushi");
  assert.equal(await page.getByLabel("Layout").inputValue(), "NNE");
  await pick("Under the Cupboard");
  assert.equal(await page.getByRole("spinbutton", { name: "Cash" }).inputValue(), "60");
  await page.getByLabel("Name for seat 1").fill("sam");
  assert.equal(await page.getByLabel("Name for seat 5").evaluate((field) => field.validationMessage), "Another seat has this name.");
  await page.close();
});

test("a link is copied where the page is not a secure context", async () => {
  const { spectator } = await server.open(SUSHI);
  const link = spectator.replace("127.0.0.1", FAR);
  const page = await visit(browser, link, { allow: /Opener-Policy header has been ignored/ });
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await button(page, "Invite").click();
  await button(page, "Copy the link for Spectators").click();
  await page.getByText("Copied").waitFor();
  await page.goto(new URL(link).origin);
  await page.getByLabel("Seed").evaluate((field) => (field.closest("details").open = true));
  await page.getByLabel("Seed").click(); // Unlike `press`, this waits for the form to be shown.
  await page.getByLabel("Seed").press("ControlOrMeta+v");
  assert.equal(await page.getByLabel("Seed").inputValue(), link);
  await page.close();
});

test("a table that waits for me is listed, however many were opened since", async () => {
  const page = await visit(browser, (await server.open(SUSHI)).links[0]);
  await reach(page, "yours");
  for (let count = 0; count < 4; count++) {
    await page.goto((await server.open(SUSHI)).links[1]);
    await reach(page, "waiting");
  }
  await page.goto(server.url);
  await page.locator("#tables a", { hasText: "Your turn" }).waitFor();
  assert.equal(await page.locator("#tables a:visible").count(), 4);
  await page.close();
});
