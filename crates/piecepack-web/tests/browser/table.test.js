// The table page, apart from what each game's board does.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { audit, fits, launch, reach, startServer, visit } from "./harness.js";

const server = await startServer();
const browser = await launch();
after(() => Promise.all([browser.close(), server.stop()]));

/** With this seed, seat 2 divides the honey first. */
const CUPBOARD = { game: "under-the-cupboard", seats: ["human", "human"], names: ["Ann", "Bea"], seed: 1 };
const SUSHI = { game: "choosy-sushi", seats: ["human", "human"], names: ["Ann", "Bea"], seed: 1 };

// Opened first, so that the server's patience with it runs out during the other tests.
const [deserted, unvisited] = [await server.open(CUPBOARD), await server.open(CUPBOARD)];
for (const link of [...deserted.links, unvisited.links[0]]) await server.table(link);

const button = (page, name) => page.getByRole("button", { name, exact: true });
const says = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
const choose = (page) => page.locator("[data-action]").first().click();

/** Plays a seat's first legal action, behind its page's back. */
async function act(id, link) {
  const { step, legal } = await server.table(link);
  return server.api(`/api/tables/${id}/actions`, { link, body: { step, action: legal[0] } });
}

/** Lets bots take over every seat, and so play the game out. */
async function playOut({ id, links }) {
  for (const [index, link] of links.entries()) {
    await server.api(`/api/tables/${id}/seats/${index + 1}`, { link, method: "PATCH", body: { player: "normal" } });
  }
}

test("two browsers play at one table, through to secret picks in either order", async () => {
  const { links } = await server.open(CUPBOARD);
  const [ann, bea] = [await visit(browser, links[0]), await visit(browser, links[1])];
  await says(ann, "turn", /Bea.?'s turn/);
  await says(bea, "turn", "Your turn");
  assert.match(await bea.title(), /^Your turn/);
  assert.equal(await ann.locator("[data-action]").count(), 0);
  await button(bea, "Do the rest for me").click();
  await reach(ann, "yours");
  await says(ann, "log", "Bea");

  let table = await server.table(links[0]);
  while (table.waiting_for.length === 1) {
    const [page, other] = table.waiting_for[0] === 1 ? [ann, bea] : [bea, ann];
    await reach(page, "yours", table.step - 1);
    // Each stack goes to its first bidder.
    const { legal } = await server.table(links[table.waiting_for[0] - 1]);
    await page.locator(`[data-action="${legal.includes("bid 0") ? "bid 0" : "pass"}"]`).click();
    await reach(other, ["yours", "waiting"], table.step);
    table = await server.table(links[0]);
  }
  await Promise.all([ann, bea].map((page) => reach(page, "yours", table.step - 1)));
  await choose(bea);
  await reach(bea, "waiting");
  await choose(ann);
  await Promise.all([ann, bea].map((page) => reach(page, ["yours", "waiting"], table.step + 1)));
  await ann.close();
  await bea.close();
});

test("pages outlive kill -9 with no reload, and a move made meanwhile lands once", async (t) => {
  const mortal = await startServer();
  t.after(mortal.stop);
  const { links } = await mortal.open(CUPBOARD);
  const allow = /net::ERR_/;
  const pages = [await visit(browser, links[0], { allow }), await visit(browser, links[1], { allow })];
  const bea = pages[1];
  const start = await reach(bea, "yours");
  await choose(bea);
  const { step } = await reach(bea, "yours", start.step);
  for (const page of pages) await page.evaluate(() => (window.isFirstLoad = true));

  await mortal.kill();
  for (const page of pages) await says(page, "alerts", "Reconnecting");
  await reach(bea, "offline");
  await choose(bea);
  await mortal.restart();
  for (const page of pages) assert.equal((await reach(page, ["yours", "waiting"], step)).step, step + 1);

  await choose(bea);
  for (const page of pages) {
    assert.equal((await reach(page, ["yours", "waiting"], step + 1)).step, step + 2);
    assert.ok(await page.evaluate(() => window.isFirstLoad));
    assert.equal(await page.locator("#alerts").textContent(), "");
    await page.close();
  }
});

for (const width of [1280, 390]) {
  test(`the rule, a hint and the score are one click away at ${width} pixels`, async () => {
    const { links } = await server.open(CUPBOARD);
    const page = await visit(browser, links[1], { width });
    await reach(page, "yours");
    await button(page, "Got it").waitFor();
    const board = await page.locator("#stage").boundingBox();
    await button(page, "Got it").click();
    await button(page, "Hint").click();
    await page.locator("[data-advised]").waitFor();
    await says(page, "notes", "chance of winning");
    assert.deepEqual(await page.locator("#stage").boundingBox(), board, "notices leave the board in its place");
    await fits(page);
    await audit(page);

    for (const [name, text] of [["Rules", "The auction"], ["Score", "Ann"]]) {
      await button(page, name).click();
      await page.getByRole("dialog", { name }).getByText(text).first().waitFor();
      await audit(page);
      await button(page, "Close").click();
    }
    for (const id of ["tools", "turn", "question", "notes", "rest"]) {
      const { y, height } = await page.locator(`#${id}`).boundingBox();
      assert.ok(y >= 0 && y + height <= 800, `#${id} is on view`);
    }
    await choose(page);
    await page.getByText("chance of winning").waitFor({ state: "detached" });
    await page.close();
  });
}

test("another's step is animated, unless motion is reduced", async () => {
  for (const reducedMotion of [false, true]) {
    const { id, links } = await server.open(SUSHI);
    const page = await visit(browser, links[1], { reducedMotion });
    const { step } = await reach(page, "waiting");
    await page.evaluate(() => {
      window.framesShown = 0;
      const count = () => {
        if (document.body.dataset.state === "showing") window.framesShown++;
        requestAnimationFrame(count);
      };
      count();
    });
    await act(id, links[0]);
    await reach(page, "yours", step);
    assert.equal(await page.evaluate(() => window.framesShown > 0), !reducedMotion);
    await page.close();
  }
});

test("the ending has the scores, a replay with the secrets, the record and a rematch", async () => {
  const table = await server.open(SUSHI);
  const [ann, bea] = [await visit(browser, table.links[0]), await visit(browser, table.links[1], { width: 390 })];
  await reach(bea, "waiting");
  await playOut(table);
  const { step } = await reach(ann, "over");
  await reach(bea, "over");
  const { winners } = await server.table(table.spectator);
  await says(ann, "ending", winners[0] === 1 ? "You won" : /Bea.? won/);
  await audit(ann);
  await fits(bea);

  const [download] = await Promise.all([ann.waitForEvent("download"), ann.getByRole("link", { name: "Download the record" }).click()]);
  const record = await fetch(`${server.url}/api/tables/${table.id}/record`);
  assert.equal(await readFile(await download.path(), "utf8"), await record.text());

  const { steps } = await server.api(`/api/tables/${table.id}/steps?since=0&secrets=true`);
  const { log } = await server.table(table.spectator);
  const secret = steps.findIndex(({ text }, index) => text !== log[index].text && !/seat/i.test(text));
  await button(bea, "Replay").click();
  await bea.getByRole("slider").fill(String(secret + 1));
  await says(bea, "question", steps[secret].text);
  for (const [name, shown] of [["Next", secret + 2], ["Previous", secret + 1]]) {
    await button(bea, name).click();
    await bea.locator(`body[data-step="${shown}"]`).waitFor();
  }
  await fits(bea);
  await audit(bea);
  await bea.getByRole("slider").fill(String(step - 1));
  await button(bea, "Play").click();
  await reach(bea, "over", step - 1);
  await button(bea, "Leave the replay").click();

  await button(ann, "Rematch").click();
  await button(bea, "Join the rematch").click();
  const { rematch } = await server.table(table.spectator);
  for (const [page, name] of [[ann, "Ann"], [bea, "Bea"]]) {
    await page.waitForURL(`${server.url}/t/${rematch}`);
    await says(page, "seats", `${name} you`);
    await page.close();
  }
});

test("names stay text", async () => {
  const names = ["<img src=x onerror=f()>", "<b>Bea</b>".padEnd(24, "W")];
  for (const request of [SUSHI, CUPBOARD]) {
    const table = await server.open({ ...request, names });
    const page = await visit(browser, table.spectator, { width: 390 });
    const shown = async (place) => {
      for (const name of names) await page.locator(place, { hasText: name }).waitFor();
      assert.equal(await page.locator("img[src=x], b:text-is('Bea')").count(), 0);
      await fits(page);
    };
    await shown("#seats");
    await playOut(table);
    await reach(page, "over");
    await shown("#log");
    await shown("#ending");
    await page.goto(server.url);
    await shown("#tables");
    await page.close();
  }
});

test("the log calls a seat by its newest name, even one that reads like another seat", async () => {
  const { id, links } = await server.open(SUSHI);
  const page = await visit(browser, links[1]);
  await act(id, links[0]);
  await says(page, "log", "Ann started");
  await server.api(`/api/tables/${id}/seats/1`, { link: links[0], method: "PATCH", body: { name: "Not seat 2 :-(" } });
  await says(page, "log", "Not seat 2 :-( started");
  assert.doesNotMatch(await page.locator("#log").textContent(), /Ann/);
  await page.close();
});

test("a seat is renamed, handed to a bot and taken back", async () => {
  const { id, links } = await server.open(SUSHI);
  const page = await visit(browser, links[0]);
  const { step } = await reach(page, "yours");
  await button(page, "Edit your seat").click();
  await page.getByLabel("Your name").fill("Anna");
  await button(page, "Rename").click();
  await says(page, "seats", "Anna");
  await button(page, "Edit your seat").click();
  await audit(page);
  await button(page, "Hand my seat to a bot").click();
  await says(page, "turn", /Bea.?'s turn/);
  await says(page, "news", "A bot played for you");
  await button(page, "Take my seat back").click();
  await button(page, "Take my seat back").waitFor({ state: "detached" });
  while ((await server.table(links[1])).to_act === 2) await act(id, links[1]);
  await reach(page, "yours", step + 1);
  await page.close();
});

test("the clock waits for everyone, plays for a seat that is late, says so, and lets a rival hand that seat over", async () => {
  const { links } = await server.open({ ...SUSHI, clock: 5 });
  const page = await visit(browser, links[1]);
  await says(page, "notes", /waiting for .?Ann.? to come/);
  assert.ok(await page.getByRole("timer").isHidden());
  await button(page, "Start the clock now").click();
  await page.getByRole("timer").waitFor();
  await says(page, "news", /The clock played for .?Ann/);
  await says(page, "log", "By the clock: Ann started");
  await button(page, "Let a bot play for Ann").click();
  await says(page, "seats", "normal bot stands in");
  await page.close();
});

test("on a phone the aim gives way to the clock's notices, and a leaver is said to have gone", async () => {
  const { id, links } = await server.open({ ...SUSHI, clock: 600 });
  const page = await visit(browser, links[0], { width: 360, height: 600 });
  await says(page, "notes", "The aim");
  const top = async (kind) => (await page.locator(`[data-kind=${kind}]`).boundingBox()).y;
  assert.ok((await top("awaited")) < (await top("aim")));
  await act(id, links[0]);
  await page.reload();
  await says(page, "news", "You started");
  await server.api(`/api/tables/${id}`, { link: links[1], method: "DELETE" });
  await says(page, "news", /Bea.? left the table for good/);
  assert.equal(await page.locator("[data-kind=aim]").count(), 0);
  await page.close();
});

test("a long clock counts days, the tab shows whose turn it is, and the last person is warned and can leave", async () => {
  const { id, links } = await server.open({ ...SUSHI, seats: ["human", "normal"], clock: 3 * 86_400 });
  const page = await visit(browser, links[0], { allow: /status of 404/ });
  await says(page, "clock", /[23] days \d+ h/);
  const icon = await page.locator("link[rel=icon]").getAttribute("href");
  assert.equal(decodeURIComponent(icon.split(",")[1]), await readFile(new URL("../../page/icon-turn.svg", import.meta.url), "utf8"));
  await button(page, "Edit your seat").click();
  await page.getByText("Only bots would be left").waitFor();
  page.once("dialog", (question) => question.accept());
  await button(page, "Leave the table").click();
  await button(page, "Start playing").waitFor();
  assert.ok(await page.locator("#joined").isHidden());
  assert.equal((await fetch(`${server.url}/api/tables/${id}`)).status, 404);
  await page.close();
});

test("a bad link says what is wrong, and a cut token can still watch", async () => {
  const { links, spectator } = await server.open(SUSHI);
  const page = await visit(browser, `${server.url}/t/${"0".repeat(20)}`, { allow: /status of 40[14]/ });
  await says(page, "doorway", "There is no such table");
  await page.goto(links[0].slice(0, -3));
  await says(page, "doorway", "This link opens no seat");
  await button(page, "Watch instead").click();
  await says(page, "notes", "You are watching");
  assert.equal(page.url(), spectator);
  await page.goto(links[0]);
  await reach(page, "yours");
  await page.close();
});

test("each person gets their own link to keep, which opens their seat in an empty browser", async () => {
  const { links } = await server.open(SUSHI);
  for (const link of links) {
    const page = await visit(browser, link, { width: 390 });
    await button(page, "Keep my link").click();
    const kept = await page.getByRole("textbox", { name: "Link for Your seat" }).inputValue();
    await audit(page);
    await page.reload();
    await button(page, "Invite").click();
    const shown = await page.getByRole("textbox").evaluateAll((fields) => fields.map(({ value }) => value));
    assert.deepEqual(shown.filter((value) => value.includes("#")), [link]);
    assert.equal(await page.locator("[data-kind=link]").count(), 0);
    await page.close();

    const empty = await visit(browser, kept);
    await says(empty, "seats", link === links[0] ? "Ann you" : "Bea you");
    await empty.close();
  }
});

test("a rematch that has been deleted is opened anew", async () => {
  const table = await server.open({ ...SUSHI, seats: ["human", "normal"] });
  const link = table.links[0];
  await playOut({ id: table.id, links: [link] });
  const page = await visit(browser, link);
  await reach(page, "over");
  const { id } = await server.api(`/api/tables/${table.id}/rematch`, { link, method: "POST" });
  await button(page, "Join the rematch").waitFor();
  await server.api(`/api/tables/${id}`, { link, method: "DELETE" });
  await button(page, "Join the rematch").click();
  await reach(page, "yours");
  await page.close();
});

test("a seat that keeps the table waiting can be given to a bot, which plays only while a person does", async () => {
  const ann = await visit(browser, deserted.links[0]);
  await button(ann, "Let a bot play for Bea").click({ timeout: 60_000 });
  await reach(ann, "yours");
  await says(ann, "seats", "normal bot stands in");
  await button(ann, "Edit your seat").click();
  await button(ann, "Hand my seat to a bot").click();
  await says(ann, "turn", "The game is paused");
  await says(ann, "notes", /will not finish the game without .?Bea/);

  const bea = await visit(browser, deserted.links[1], { width: 390 });
  await says(bea, "notes", "do not finish it without you");
  await button(bea, "Take my seat back").click();
  await reach(bea, "yours");
  await says(ann, "notes", "A bot is playing your seat");
  assert.equal(await ann.locator("[data-kind=absent]").count(), 0, "the pause is not counted against Bea");
  await ann.close();
  await bea.close();
});

test("a friend who has yet to come is not said to have kept the table waiting", async () => {
  const page = await visit(browser, unvisited.links[0]);
  await button(page, "Give them 30 seconds").waitFor({ timeout: 60_000 });
  await server.table(unvisited.links[1]);
  await button(page, "Give them 30 seconds").waitFor({ state: "detached" });
  assert.equal(await page.locator("[data-kind=absent]").count(), 0);
  await page.close();
});
