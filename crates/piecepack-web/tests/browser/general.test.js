// The general board, with games from outside: Breakthrough, Claim Jumpers, and the sampler with and without its scene.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { audit, example, fits, launch, reach, startServer, tabTo, visit } from "./harness.js";

const servers = await Promise.all(["breakthrough", "tabletop", "sampler"].map((name) => startServer([], example(name))));
const [breakthrough, tabletop, sampler] = servers;
const browser = await launch();
after(() => Promise.all([browser.close(), ...servers.map((server) => server.stop())]));

const PHONE = { width: 390, height: 844 };

const button = (page, name) => page.getByRole("button", { name, exact: true });
const place = (page, label) => page.locator(`#stage [aria-label^="${label}:"]`);
/** The names of the places that match a selector, in order. */
const places = (page, selector) =>
  page.locator(`#stage ${selector}`).evaluateAll((all) => all.map((part) => part.closest(".spot").querySelector(".pane").ariaLabel.split(":")[0]).sort());
const focused = (page) => page.evaluate(() => document.activeElement.getAttribute("aria-label")?.split(":")[0]);
const lastStep = async (server, link) => (await server.table(link)).log.at(-1).text;

/** Checks the page, and keeps a screenshot if `SCREENSHOTS` names a folder. */
async function inspect(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  await audit(page);
  await fits(page);
}

/** Plays an action behind the page's back. */
async function act(server, id, link, action) {
  const { step } = await server.table(link);
  await server.api(`/api/tables/${id}/actions`, { link, body: { step, action } });
}

test("Breakthrough is opened from the front page, played to the end by clicks, and replayed", async () => {
  const front = await visit(browser, breakthrough.url);
  await front.locator(".cover .coin").first().waitFor();
  assert.equal(await front.locator(".cover .coin").count(), 24);
  await inspect(front, "front");
  await front.locator("#open").click();
  await reach(front, "yours");
  await front.close();

  const { links } = await breakthrough.open({ game: "breakthrough", seats: ["human", "random"], names: ["Ann", ""], seed: 1 });
  const page = await visit(browser, links[0], { reducedMotion: false });
  let [now, table] = [await reach(page, "yours"), null];
  while (now.state !== "over") {
    const moves = (await breakthrough.table(links[0])).legal.map((action) => action.split(" ").slice(1));
    assert.deepEqual(await places(page, ".offered"), [...new Set(moves.map(([from]) => from))].sort());
    const [from, to] = moves.toSorted((a, b) => a[1][1] - b[1][1])[0];
    await place(page, from).click();
    assert.deepEqual(await places(page, ".next"), moves.flatMap((move) => (move[0] === from ? move[1] : [])).sort());
    if (now.step === 4) await inspect(page, "breakthrough");
    await place(page, to).click();
    const { step } = now;
    now = await reach(page, ["yours", "over"], step);
    table = await breakthrough.table(links[0]);
    assert.ok(table.log[step].text.includes(from) && table.log[step].text.includes(to), table.log[step].text);
    assert.deepEqual(await places(page, ".changed"), table.log.at(-1).text.match(/\b[a-f][1-6]\b/g).sort());
  }
  assert.match(await page.locator("#ending h2").textContent(), table.winners[0] === 1 ? /^You won/ : /Bot 2.? won/);
  assert.equal(await page.locator("#stage .coin").count(), table.scores[0] + table.scores[1]);
  await inspect(page, "ending");

  await button(page, "Replay").click();
  await page.locator("body[data-step='0']").waitFor();
  assert.equal(await page.locator("#stage .coin").count(), 24);
  await button(page, "Next").click();
  await page.locator("body[data-step='1']").waitFor();
  assert.deepEqual(await places(page, ".changed"), table.log[0].text.match(/\b[a-f][1-6]\b/g).sort());
  assert.deepEqual(await places(page, "[data-target]"), []);
  await inspect(page, "replay");
  await page.close();
});

test("Breakthrough is played by keys, while a spectator watches on a phone", async () => {
  const { id, links, spectator } = await breakthrough.open({ game: "breakthrough", seats: ["human", "human"] });
  const [page, watcher] = [await visit(browser, links[0]), await visit(browser, spectator, PHONE)];
  await reach(page, "yours");
  await tabTo(page, "#stage [data-target]");
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return focused(page);
  };
  assert.equal(await press("ArrowRight", "ArrowRight"), "c5");
  assert.equal(await press("Enter"), "b4");
  assert.equal(await press("Escape"), "c5");
  assert.deepEqual(await places(page, ".picked"), []);
  assert.equal(await press("Space", "Tab", "ArrowRight"), "d4");
  await page.keyboard.down("Enter");
  await reach(page, "waiting");
  assert.match(await lastStep(breakthrough, links[0]), /c5.*d4/);

  await act(breakthrough, id, links[1], "move a2 a3");
  await reach(page, "yours", 1);
  await page.locator("#stage [data-target]:focus").waitFor();
  // The key is still held, so these are repeats.
  for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("Enter");
  assert.deepEqual([await places(page, ".picked"), (await breakthrough.table(links[0])).step], [[], 2]);

  await reach(watcher, "waiting", 1);
  assert.deepEqual(await places(watcher, ".changed"), ["a2", "a3"]);
  assert.deepEqual(await places(watcher, "[data-target]"), []);
  await inspect(watcher, "spectator");
  await Promise.all([page.close(), watcher.close()]);
});

test("on a phone, a hint is pointed out, and a pick can be changed or cancelled", async () => {
  const { links } = await breakthrough.open({ game: "breakthrough", seats: ["human", "human"] });
  const page = await visit(browser, links[0], { ...PHONE, hasty: false });
  await reach(page, "yours");
  await button(page, "Got it").click();
  await place(page, "a5").dblclick();
  assert.deepEqual(await places(page, ".picked"), ["a5"]);
  await place(page, "e5").click();
  assert.deepEqual(await places(page, ".next"), ["d4", "e4", "f4"]);

  const answer = page.waitForResponse(/\/hint/);
  await button(page, "Hint").click();
  const { action } = await (await answer).json();
  await page.locator("#stage .hinted").first().waitFor();
  assert.deepEqual(await places(page, ".hinted"), action.split(" ").slice(1).sort());
  assert.deepEqual(await places(page, ".picked"), ["e5"]);
  await inspect(page, "phone");

  await place(page, "e5").click();
  assert.deepEqual(await places(page, ".picked"), []);
  await place(page, "b5").click();
  await button(page, "Cancel").click();
  assert.deepEqual([await places(page, ".picked"), (await breakthrough.table(links[0])).step], [[], 0]);
  await page.close();
});

for (const [screen, size] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`areas, stacks and actions with the same targets are played on a ${screen}`, async () => {
    const name = "<img src=x>";
    const { id, links } = await sampler.open({ game: "sampler", seats: ["human", "human"], names: ["Ann", name] });
    const page = await visit(browser, links[0], { ...size, hasty: false });
    await reach(page, "yours");
    await button(page, "Got it").click();
    await place(page, "Your hand").click();
    await place(page, "c2").click();
    assert.equal(await page.locator("[data-action]").count(), 8);
    await button(page, "Drop c2 NE").click();
    await reach(page, "waiting");
    await act(sampler, id, links[1], "drop e3 S");
    await reach(page, "yours", 1);
    await place(page, "c2").click();
    await reach(page, "waiting", 2);
    await act(sampler, id, links[1], "drop c2 W");
    await reach(page, "yours", 3);
    const stack = "c2: ace coin facing north-east, coin of moons facing west, just changed";
    assert.equal(await place(page, "c2").getAttribute("aria-label"), stack);
    assert.equal(await page.locator(".areas strong").nth(1).textContent(), `${name}'s hand`);
    await inspect(page, `sampler-${screen}`);

    // The second half of a double click on Cancel lands on the buttons that come back.
    await place(page, "Your hand").click();
    await button(page, "Cancel").dblclick();
    assert.deepEqual([(await reach(page, ["yours", "sending", "waiting"])).state, (await sampler.table(links[0])).step], ["yours", 4]);
    await button(page, "Pass").click();
    await reach(page, "waiting", 4);
    await page.close();
  });

  test(`a game with no scene and hundreds of actions is played to the end on a ${screen}`, async () => {
    const { links } = await sampler.open({ game: "plain-sampler", seats: ["human", "random"], seed: 1 });
    const page = await visit(browser, links[0], size);
    await reach(page, "yours");
    await button(page, "Got it").click();
    assert.equal((await sampler.table(links[0])).legal.length, 257);
    assert.deepEqual(await page.locator("#controls button").allTextContents(), ["Drop …", "Pass"]);
    await button(page, "Drop …").click();
    await inspect(page, `plain-${screen}`);
    await button(page, "Drop g4 …").click();
    await button(page, "Drop g4 SW").click();
    let now = await reach(page, "yours", 0);
    assert.match(await page.locator("#stage pre").textContent(), /g4.*S1\/down\/SW/s);
    while (now.state !== "over") {
      await button(page, now.step === 2 ? "Flip g4" : "Pass").click();
      now = await reach(page, ["yours", "over"], now.step);
    }
    assert.match(await page.locator("#ending pre").textContent(), /^You +1\n/);
    await page.close();
  });
}

for (const [screen, size] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`a game on the tabletop keeps its secrets until the end, on a ${screen}`, async () => {
    const { id, links, spectator } = await tabletop.open({ game: "claim-jumpers", seats: ["human", "greedy"], seed: 3 });
    const page = await visit(browser, links[0], size);
    let now = await reach(page, "yours");
    await button(page, "Got it").click();
    const known = ({ places }) => places.filter(({ label }) => label.endsWith("hand")).map(({ pieces }) => pieces.map((coin) => "value" in coin));
    for (const [link, own] of [[links[0], true], [spectator, false]]) {
      const { steps } = await tabletop.api(`/api/tables/${id}/steps`, { link });
      const hands = [Array(4).fill(own), Array(4).fill(false)];
      assert.deepEqual([known((await tabletop.table(link)).aids), known(steps.at(-1).aids)], [hands, hands]);
    }
    for (let turn = 0; now.state !== "over"; turn++) {
      const { legal } = await tabletop.table(links[0]);
      const action = legal.findLast((it) => it.startsWith(turn % 2 ? "stake" : "peek")) ?? "pass";
      if (turn === 6) await inspect(page, `tabletop-${screen}`);
      if (action !== "pass") await place(page, action.slice(-2)).click();
      if (turn === 1) await inspect(page, `tabletop-choice-${screen}`);
      await page.locator(`[data-action="${action}"]`).click();
      now = await reach(page, ["yours", "over"], now.step);
      if (turn === 0) {
        const spot = page.locator(".spot", { has: page.locator(`[aria-label^="${action.slice(-2)}:"]`) });
        assert.deepEqual([await spot.locator(".loose-tile.down").count(), await spot.locator(".pawn").count()], [1, 1]);
      }
    }
    assert.equal(await page.locator("#stage .loose-tile.back").count(), 0);
    assert.match(await page.locator("#question").textContent(), / won\.$/);
    await inspect(page, `tabletop-end-${screen}`);
    await page.close();
  });
}
