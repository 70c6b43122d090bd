// What only the site without a server does.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { host, SITE } from "../rig.js";
import { followTheCoach, pieces, play, press, rig, says, visit } from "../visit.js";

const folder = SITE ?? assert.fail("LASTPEG_SITE must name the site");

test("the site is at most 1.3 MB compressed", () => {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  const size = sizes.reduce((sum, size) => sum + size);
  assert.ok(size <= 1.3e6, `${size}`);
});

test("after one visit, both games are played with the host gone", async () => {
  const { address, stop } = await host(folder);
  const context = await rig.browser.newContext({ reducedMotion: "reduce" });
  try {
    const first = await context.newPage();
    await first.goto(address);
    await first.evaluate(() => navigator.serviceWorker.ready);
    await first.close();
    await stop();
    const page = await context.newPage();
    await page.goto(`${address}?from=home#peg?start=cross&coach=moves`);
    await says(page, "6 pegs");
    await followTheCoach(page);
    await page.goto(`${address}index.html#accordion?row=7C+2D+7D+7H&coach=moves`);
    await says(page, "4 piles");
    await followTheCoach(page);
  } finally {
    await stop();
    await context.close();
  }
});

test("a game waits only for its own engine, and one that failed to load is fetched again", async () => {
  const page = await rig.browser.newPage({ serviceWorkers: "block" });
  try {
    await page.route("**/peg_bg*.wasm", (route) => route.abort());
    await page.goto(`${rig.address}#accordion?pysol=11982`);
    await says(page, "can still be won. 52 piles");
    await page.getByRole("link", { name: "Peg solitaire" }).click();
    await page.locator("#trouble", { hasText: "Cannot load the engine" }).waitFor();
    await page.unrouteAll();
    await page.getByRole("link", { name: "Peg solitaire" }).click();
    await says(page, "can still be won. 32 pegs");
  } finally {
    await page.close();
  }
});

/** @param {Page} page Proving the fewest moves on Wiegleb's board is beyond a browser. */
async function beginALongSearch(page) {
  await says(page, "44 pegs");
  await page.locator("#strategy").selectOption("shortest");
  await press(page, "Play");
  await page.locator("#outcome", { hasText: "Searching" }).waitFor();
}

visit(
  "play goes on beside a search, which ends once it is stale",
  "#peg?board=wiegleb",
  async (page) => {
    await beginALongSearch(page);
    const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
    await play(page, "e3-e5");
    await says(page, "can still be won. 43 pegs");
    await ended;
    assert.equal((await pieces(page)).length, 43);
  },
);

visit("what needs a large table names no command", "#peg?board=wiegleb", async (page) => {
  await says(page, "44 pegs");
  const { body } = await page.evaluate(async () => {
    const question = { game: { board: "wiegleb" }, ask: "layers" };
    const { deliver } = Reflect.get(self, "transport");
    return deliver("peg", question, new AbortController().signal, () => {});
  });
  assert.match(body.error, /^[^`]*table[^`]*the installed lastpeg[^`]*$/);
});

test("a new build is seen at once, and so is another project in its place", async () => {
  const copy = mkdtempSync(join(tmpdir(), "lastpeg-site-"));
  cpSync(folder, copy, { recursive: true });
  const { address, stop } = await host(copy);
  const page = await rig.browser.newPage();
  /** @param {string} text */
  const publish = async (text) => {
    writeFileSync(join(copy, "index.html"), text);
    await page.reload();
  };
  try {
    for (const name of readdirSync(join(copy, "page"))) assert.match(name, /-[0-9a-f]{12}\./);
    await page.goto(address);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await publish(readFileSync(join(copy, "index.html"), "utf8").replace("How to play", "Newer"));
    await page.getByRole("heading", { name: "Newer" }).waitFor();
    await publish("<title>Another</title>");
    assert.equal(await page.title(), "Another");
    assert.deepEqual(await page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
  } finally {
    await Promise.all([stop(), page.close()]);
    rmSync(copy, { recursive: true });
  }
});

test("a page that is loading, has failed or was opened from the disk says so", async () => {
  const page = await rig.browser.newPage({ serviceWorkers: "block" });
  try {
    /** @type {Promise<import("playwright-core").Route>} */
    const held = new Promise((resolve) => page.route("**/peg_bg*.wasm", resolve, { times: 1 }));
    await page.goto(rig.address, { waitUntil: "commit" });
    await page.getByText("Loading…").waitFor();
    await page.route("**/peg_bg*.wasm", (route) => route.abort());
    await (await held).abort();
    await page.locator("#trouble", { hasText: "Cannot load the engine" }).waitFor();
    await page.getByRole("link", { name: "Accordion" }).click();
    await says(page, "52 piles");
    await page.goto(`${pathToFileURL(join(folder, "index.html"))}`);
    await page.locator("#trouble", { hasText: "run this page from a file" }).waitFor();
  } finally {
    await page.close();
  }
});
