// A real server and a real browser for the tests.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const BINARY = process.env.PIECEPACK ?? fileURLToPath(new URL("../../../../target/debug/piecepack", import.meta.url));

/** The command of one of the examples, which cargo builds beside `piecepack`. */
export const example = (name) => join(dirname(BINARY), "examples", name);

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Runs `piecepack serve`, and waits for the address that it prints. */
async function serve(binary, port, data, flags) {
  const child = spawn(binary, ["serve", "--port", port, "--data", data, ...flags], { stdio: ["ignore", "pipe", "pipe"] });
  let complaints = "";
  child.stderr.on("data", (chunk) => (complaints += chunk));
  const url = await new Promise((resolve, reject) => {
    child.once("error", (error) => reject(new Error(`${error.message}: run cargo build --bins --examples, or set PIECEPACK`)));
    child.once("close", () => reject(new Error(`the server ended: ${complaints}`)));
    createInterface(child.stdout).on("line", (line) => {
      const address = line.match(/http:\/\/[\w.]+:\d+/);
      if (address) resolve(address[0]);
    });
  });
  return { child, url };
}

/** Starts a server on a free port, with a data folder of its own. Call `stop` when done. */
export async function startServer(flags = [], binary = BINARY) {
  const data = await mkdtemp(join(tmpdir(), "piecepack-page-"));
  let { child, url } = await serve(binary, "0", data, flags);
  const reap = () => child.kill("SIGKILL");
  process.once("exit", reap);

  /** Calls the API, as the seat of `link` if one is given, and fails on a refusal. */
  async function api(path, { link, body, method = body ? "POST" : "GET" } = {}) {
    const token = link?.split("#")[1];
    const response = await fetch(url + path, {
      method,
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${response.status} ${text}`);
    return JSON.parse(text);
  }

  /** Ends the server as `kill -9` does. */
  async function kill() {
    if (child.exitCode !== null || child.signalCode !== null) return;
    reap();
    await once(child, "exit");
  }

  return {
    url,
    data,
    api,
    kill,
    /** Opens a table. `links[0]` is seat 1's, or null for a bot. */
    async open(request) {
      const { id, seats } = await api("/api/tables", { body: request });
      const spectator = `${url}/t/${id}`;
      return { id, spectator, links: seats.map(({ token }) => token && `${spectator}#${token}`) };
    },
    /** The table object, as the holder of `link` sees it. */
    table: (link) => api(`/api/tables/${new URL(link).pathname.split("/").pop()}`, { link }),
    /** Starts the server again on the same port and data, killing it first if it still runs. */
    async restart() {
      await kill();
      ({ child, url } = await serve(binary, new URL(url).port, data, flags));
    },
    async stop() {
      await kill();
      process.off("exit", reap);
      await rm(data, { recursive: true, force: true });
    },
  };
}

/** The program that an environment variable names, or else the first of `names` on the path. */
export function find(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = process.env[variable] ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(path, `no ${names[0]} on the path: install it, or set ${variable}`);
  return path;
}

export function launch(flags = []) {
  return chromium.launch({ executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]), args: [...FLAGS, ...flags] });
}

/**
 * Opens `link` in a browser profile of its own, or in `context` to share one. Console errors, uncaught exceptions,
 * breaches of the content security policy and requests to other origins gather in `page.problems`, and make
 * `page.close()` fail, so end each test with it. Problems that match `allow` are expected. A test clicks faster
 * than any person, so the shield against double clicks is taken away unless `hasty` is false.
 */
export async function visit(browser, link, { width = 1280, height = 800, reducedMotion = "reduce", allow, context, hasty = true, clock = false } = {}) {
  const motion = { true: "reduce", false: "no-preference" }[reducedMotion] ?? reducedMotion;
  const profile = context ?? (await browser.newContext({ viewport: { width, height }, reducedMotion: motion }));
  const page = await profile.newPage();
  const { origin } = new URL(link);
  page.problems = [];
  const note = (problem) => allow?.test(problem) || page.problems.push(problem);

  page.on("pageerror", (error) => note(error.stack ?? error.message));
  page.on("console", (message) => message.type() === "error" && note(`${message.text()} (${message.location().url})`));
  page.on("request", (request) => {
    const url = new URL(request.url());
    if (!["data:", "blob:"].includes(url.protocol) && url.origin !== origin) note(`a request to ${url}`);
  });
  await page.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => console.error(`the policy's ${event.violatedDirective} was breached`));
  });

  if (hasty) await page.addInitScript(() => addEventListener("DOMContentLoaded", () => document.addEventListener("click", () => document.documentElement.removeAttribute("data-pressed"), true)));
  if (clock) await page.clock.install();

  const close = page.close.bind(page);
  page.close = async () => {
    await close();
    if (!context) await profile.close();
    assert.deepEqual(page.problems, []);
  };
  await page.goto(link);
  return page;
}

/** Lets a test import the page's modules one by one, which the server does not offer. */
export function serveModules(page) {
  const folder = fileURLToPath(new URL("../..", import.meta.url));
  return page.route("**/page/**/*.js", (route) => route.fulfill({ path: join(folder, new URL(route.request().url()).pathname) }));
}

/** Waits until the table page is in one of `states`, past step `after`, and gives `{state, step}`. */
export async function reach(page, states, after = -1) {
  const found = await page.waitForFunction(
    ([states, after]) => {
      const { state, step } = document.body.dataset;
      return states.includes(state) && Number(step) > after && { state, step: Number(step) };
    },
    [[states].flat(), after],
    { polling: 10 },
  );
  return found.jsonValue();
}

/** Fails if axe-core finds anything serious or critical in the page as it stands. */
export async function audit(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // Without `preload: false`, axe fetches and inlines style sheets, which the page's policy forbids.
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`)),
    [],
  );
}

/** Fails if the page scrolls sideways. */
export async function fits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0, "the page is wider than its window");
}

/** Presses Tab until the focus is on something that matches `selector`. */
export async function tabTo(page, selector) {
  for (let presses = 0; !(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)); presses++) {
    assert.ok(presses < 100, `Tab never reaches ${selector}`);
    await page.keyboard.press("Tab");
  }
}
