// Both games, played in headless Chromium against the release build.

/** @import {BrowserContextOptions, Page} from "playwright-core" */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startRig } from "./rig.js";

const OPENING = "d2-d4 f3-d3 e1-e3 e4-e2 c1-e1 e1-e3 e6-e4 g5-e5 d5-f5".split(" ");

const PHONE = { viewport: { width: 360, height: 680 }, isMobile: true, hasTouch: true };

const rig = await startRig();
after(rig.stop);

/**
 * A test on a fresh page, which must throw nothing and ask no other server for anything.
 * @param {string} name
 * @param {string} hash
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} [device]
 */
function visit(name, hash, body, device = {}) {
  test(name, async () => {
    const page = await rig.browser.newPage({ reducedMotion: "reduce", ...device });
    page.setDefaultTimeout(30_000);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(`${error.stack}`));
    page.on("request", (sent) => sent.url().startsWith(rig.address) || faults.push(sent.url()));
    try {
      await page.goto(rig.address + hash);
      await page.locator("[data-spot]").first().waitFor();
      await body(page);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
const spot = (page, name) => page.locator(`[data-spot="${name}"]`);

/** @type {(page: Page, kind: string) => import("playwright-core").Locator} */
const hints = (page, kind) => page.locator(`#hints:not([inert]) .${kind}`);

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, words: string | RegExp) => Promise<void>} */
const says = (page, words) =>
  page.locator("#verdict:not([aria-busy])", { hasText: words }).waitFor();

/** @type {(page: Page, kind: string) => Promise<(string | undefined)[]>} */
const spots = (page, kind) =>
  page.locator(`[data-spot]${kind}`).evaluateAll((all) => all.map(({ dataset }) => dataset.spot));

/** @type {(page: Page) => Promise<(string | undefined)[]>} */
const pieces = (page) => spots(page, ":has(.piece)");

/**
 * Clicks a move's two ends, and waits until it is played.
 * @param {Page} page
 * @param {string} move
 */
async function play(page, move) {
  const [from = "", to = ""] = move.split(/[->]/);
  const before = (await pieces(page)).length;
  await spot(page, from).click();
  await spot(page, to).click();
  await says(page, new RegExp(`\\b${before - 1} p`));
}

/**
 * Plays by clicks whatever the coach ranks first, until the game is won.
 * @param {Page} page
 */
async function followTheCoach(page) {
  while ((await pieces(page)).length > 1) {
    await says(page, "can still be won");
    await play(page, `${await hints(page, "wins").first().getAttribute("data-move")}`);
  }
  await says(page, "You won!");
}

visit("the English game is won by clicks, across a reload", "", async (page) => {
  await says(page, "can still be won");
  for (const jump of OPENING) await play(page, jump);
  await press(page, "Undo");
  const before = await pieces(page);
  await page.reload();
  await says(page, "24 pegs left");
  assert.deepEqual(await pieces(page), before);
  assert.match(await page.locator("#chart").innerText(), /After 8 jumps:\s+77,559 positions/);
  await press(page, "Redo");
  await page.getByLabel("Every move").check();
  await followTheCoach(page);
  assert.deepEqual(await pieces(page), ["d4"]);
});

visit("a losing jump is marked, called out and taken back", "#peg?coach=moves", async (page) => {
  await page.locator("#hints .wins", { hasText: "10,215,411,760,019,992 ways" }).first().waitFor();
  for (const jump of ["d2-d4", "d5-d3", "b4-d4"]) await play(page, jump);
  assert.match(await hints(page, "loses").innerText(), /✗\s+d3-d5\s+loses/);
  assert.equal(await page.locator(".marks .loses").count(), 1);
  await play(page, "d3-d5");
  await says(page, "can no longer be won");
  await play(page, "f4-d4");
  await press(page, "Back to the last winnable position");
  await says(page, "can still be won. 29 pegs");
  await page.getByLabel("Off").check();
  await press(page, "Redo");
  await says(page, /^\s*28 pegs left/);
  assert.equal(await page.locator("#hints li, .marks g").count(), 0);
});

visit("Accordion is won by clicks, across a reload", "#accordion?coach=moves", async (page) => {
  await page.getByLabel("Deal by").selectOption("pysol");
  await page.getByLabel("Number").fill("1");
  await page.keyboard.press("Enter");
  await page.waitForURL(/pysol=1/);
  await spot(page, "JC").click();
  assert.deepEqual(await spots(page, ".target"), ["JD"]);
  await page.keyboard.press("Escape");
  await play(page, "JC>JD");
  const before = await pieces(page);
  await page.reload();
  await says(page, "51 piles left");
  assert.deepEqual(await pieces(page), before);
  await followTheCoach(page);
});

visit("a pasted row is lost, taken back and hinted", "#accordion", async (page) => {
  await press(page, "Paste");
  await page.locator("#pasted").fill("2c, 7♣, 7H, 10h");
  await press(page, "Play this");
  await says(page, "can still be won. 4 piles");
  await play(page, "7H>7C");
  await says(page, "can no longer be won");
  await press(page, "Back to the last winnable position");
  await says(page, "4 piles");
  await press(page, "Hint");
  await says(page, "Ask again");
  assert.deepEqual([await spots(page, ".pointed"), await spots(page, ".target")], [["7C"], []]);
  await press(page, "Hint");
  await says(page, /Play 7♣.? on 2♣/);
});

visit("keys and drags play too", "#peg?board=triangle15", async (page) => {
  await page.getByRole("button", { name: "Paste" }).focus();
  for (const key of ["Tab", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await says(page, "13 pegs");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "a1, peg");
  await spot(page, "c4").dragTo(spot(page, "a3"));
  await spot(page, "c4").dragTo(spot(page, "a2"));
  await says(page, "12 pegs");
  await page.keyboard.press("u");
  await says(page, "13 pegs");
  assert.match(page.url(), /moves=a3-a1\+c4-a2&at=1$/);
});

visit("pegs are set by hand, and the engine plays them out", "#peg?start=cross", async (page) => {
  await press(page, "Set pegs");
  await press(page, "Clear");
  await press(page, "Play this");
  await page.getByRole("alert").getByText("The start has no pegs.").waitFor();
  for (const hole of ["d2", "d3", "e4", "a3", "a3"]) await spot(page, hole).click();
  await page.locator("#goals").selectOption("f4");
  await press(page, "Play this");
  await says(page, "can still be won. 3 pegs");
  await page.locator("#strategy").selectOption("shortest");
  await press(page, "Step");
  await page.getByText("2 jumps in 1 move").waitFor();
  await press(page, "Play");
  await says(page, "You won!");
  assert.deepEqual(await pieces(page), ["f4"]);
  await page.goBack();
  await says(page, "6 pegs");
});

visit("a strategy is watched, and each game is kept", "#accordion?seed=1", async (page) => {
  await page.locator("#strategy").selectOption("random");
  await press(page, "Play");
  await page.locator("#line li:nth-child(2) [aria-current]").waitFor();
  await press(page, "Pause");
  const before = await pieces(page);
  await page.getByRole("link", { name: "Peg solitaire" }).click();
  await says(page, "32 pegs");
  await page.getByRole("link", { name: "Accordion" }).click();
  await says(page, "piles");
  assert.deepEqual(await pieces(page), before);
});

visit("a slow table shows its progress, and play goes on", "#peg?board=square6", async (page) => {
  await page.locator("#progress[value]").waitFor();
  await spot(page, "a3").click();
  await spot(page, "c3").click();
  await page.waitForURL(/moves=a3-c3/);
  await page.locator("#boards").selectOption("wiegleb");
  await says(page, "lastpeg explore --board wiegleb");
  await spot(page, "e3").click();
  await spot(page, "e5").click();
  await page.waitForURL(/moves=e3-e5/);
});

visit("bad text is shown as text", "#peg?start=cross&moves=<b>d2</b>", async (page) => {
  assert.match(await page.locator("#trouble").innerText(), /move 1: '<b>d2<\/b>' is not a jump/);
  assert.equal(await page.locator("#trouble b").count(), 0);
  assert.equal((await pieces(page)).length, 6);
  await press(page, "Paste");
  await page.locator("#pasted").fill("oo.o");
  await press(page, "Play this");
  await page.locator("#paste-trouble", { hasText: "1 row" }).waitFor();
  await page.getByLabel("It is").selectOption("square");
  await press(page, "Play this");
  await says(page, "can still be won. 3 pegs");
  assert.equal(await page.locator("#rules em").count(), 1, "the guess at the peg is shown");
});

for (const hash of ["#peg?coach=moves", "#accordion?seed=1&coach=moves"]) {
  const tapping = async (/** @type {Page} */ page) => {
    await says(page, "can still be won");
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width);
    await page.locator(".can-move").first().tap();
    await page.locator(".target").first().tap();
    await says(page, /[35]1 p/);
  };
  visit(`${hash} fits a phone and takes taps`, hash, tapping, PHONE);
}
