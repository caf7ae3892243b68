// Needs what `.ci/run wasm` builds: the page's `pkg` folder, and the module at $SAME_GAMES.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";
import { launch } from "../../../crates/piecepack-web/tests/browser/harness.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

test("the rules and the bots need no imports, and play the same seeded games as natively", async () => {
  const module = await WebAssembly.compile(await readFile(process.env.SAME_GAMES));
  assert.deepEqual(WebAssembly.Module.imports(module), []);
  const { exports } = await WebAssembly.instantiate(module, {});
  assert.equal(exports.main(0, 0), 0);
});

test("the static page plays a game to its end", async (t) => {
  const server = createServer(async ({ url }, response) => {
    const path = url === "/" ? "/index.html" : url;
    const body = await readFile(new URL(`../page${path}`, import.meta.url)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await launch();
  t.after(() => browser.close().then(() => server.close()));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);

  await page.locator("#belt .dish").first().waitFor();
  assert.equal(await page.locator("#belt .dish").count(), 24);
  for (let choices = 0; await page.locator("#choice").isVisible(); choices++) {
    assert.ok(choices < 1000, "the game does not end");
    await page.getByRole("button", { name: "Hint" }).click();
    await page.getByRole("button", { name: "Play" }).click();
    if (choices === 25 && process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  }
  assert.match(await page.locator("#status").innerText(), /^(You win|The bot wins)\.$/);
});
