// The kits that `print` writes, as a browser lays them out on paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { BINARY, launch } from "./harness.js";

const folder = await mkdtemp(join(tmpdir(), "piecepack-kit-"));
const browser = await launch();
after(() => Promise.all([browser.close(), rm(folder, { recursive: true })]));

const INCH = 96;

/** The width inside the margins of A4, which is the narrower paper. */
const WIDTH = Math.floor((190 / 25.4) * INCH);

async function kit(game) {
  const file = join(folder, "kit.html");
  execFileSync(BINARY, ["print", game, "--html", file]);
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 1000 } });
  await page.emulateMedia({ media: "print" });
  await page.setContent(await readFile(file, "utf8"));
  // A browser shrinks a page that is too wide for its paper.
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), WIDTH);
  return page;
}

const pages = async (page, format) => (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length;

test("a piecepack has its standard size, and each suit fits one sheet of either paper", async () => {
  const page = await kit("choosy-sushi");
  for (const [piece, inches] of [["tile", 2], ["coin", 0.75]]) {
    const { width, height } = await page.locator(`.${piece} > .back`).first().boundingBox();
    assert.deepEqual([width, height], [inches * INCH, inches * INCH]);
  }
  await page.evaluate(() => document.querySelectorAll(".sheet:not(:has(.piecepack))").forEach((sheet) => sheet.remove()));
  assert.deepEqual([await pages(page, "A4"), await pages(page, "Letter")], [4, 4]);
});

test("Under the Cupboard's kit is no wider than the paper", () => kit("under-the-cupboard"));
