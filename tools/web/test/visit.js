// What the tests share: a fresh page for each, and the things that a player does on it.

/** @import {BrowserContextOptions, Page} from "playwright-core" */
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { IS_FIREFOX, SITE, startRig } from "./rig.js";

export const rig = await startRig();
after(rig.stop);

/**
 * @typedef {{ask: string, game: Record<string, string>}} Question
 * @typedef {{status: number, json: object} | {failure: string} | {delay: number} | undefined} Stand
 * @type {WeakMap<Page, {stands: ((question: Question) => Stand)[], answers: [Question, any][]}>}
 */
const taps = new WeakMap();

/** Wraps either transport, so that a test can hear its answers or give its own. */
const TAP = `
  (real) => async (kind, question, signal, onProgress) => {
    for (let stand; (stand = await standFor(question)); ) {
      if (stand.failure) throw new Error(stand.failure);
      if (stand.delay) {
        await new Promise((resolve) => setTimeout(resolve, stand.delay));
        break;
      }
      if (stand.status !== 202) return { status: stand.status, body: stand.json };
      await new Promise((resolve) => setTimeout(resolve, 50));
      signal.throwIfAborted();
      onProgress(stand.json);
    }
    const reply = await real(kind, question, signal, onProgress);
    if (question.ask === "layers-at-hand") answered(question, reply.body);
    return reply;
  }`;

/** @param {Page} page */
async function listen(page) {
  /** @type {NonNullable<ReturnType<typeof taps.get>>} */
  const own = { stands: [], answers: [] };
  taps.set(page, own);
  await page.exposeFunction("standFor", (/** @type {Question} */ question) =>
    own.stands.map((stand) => stand(question)).find(Boolean),
  );
  await page.exposeFunction("answered", (/** @type {[Question, any]} */ ...both) =>
    own.answers.push(both),
  );
  if (SITE) {
    await page.addInitScript(`{
      let deliver;
      const set = (real) => (deliver = (${TAP})(real.deliver));
      Object.defineProperty(self, "transport", { set, get: () => ({ deliver }) });
    }`);
    return;
  }
  const body = `import * as real from "./transport.js?real"; export const deliver = (${TAP})(real.deliver);`;
  await page.route("**/page/transport.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body }),
  );
}

/**
 * A test on a fresh page, which must throw nothing and ask no other server for anything.
 * @param {string} name
 * @param {string} hash
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions & {isForChromium?: boolean}} [settings]
 */
export function visit(name, hash, body, { isForChromium, ...device } = {}) {
  test(name, { skip: isForChromium && IS_FIREFOX }, async () => {
    const page = await rig.browser.newPage({
      reducedMotion: "reduce",
      serviceWorkers: "block",
      ...device,
    });
    await listen(page);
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

/** The names of the tables in the server's cache. */
export const tables = () => readdirSync(rig.home);

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
export const spot = (page, name) => page.locator(`[data-spot="${name}"]`);

/** @type {(page: Page, kind: string) => import("playwright-core").Locator} */
export const hints = (page, kind) => page.locator(`#hints:not([inert]) .${kind}`);

/**
 * With a finger; or with the mouse in Firefox, to which Playwright can't send a touch.
 * @param {import("playwright-core").Locator} target
 */
export const tap = (target) => (IS_FIREFOX ? target.click() : target.tap());

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, words: string | RegExp) => Promise<void>} */
export const says = (page, words) =>
  page.locator("#verdict:not([aria-busy])", { hasText: words }).waitFor();

/** @type {(page: Page, kind: string) => Promise<(string | undefined)[]>} */
export const spots = (page, kind) =>
  page.locator(`[data-spot]${kind}`).evaluateAll((all) => all.map(({ dataset }) => dataset.spot));

/** @type {(page: Page) => Promise<(string | undefined)[]>} */
export const pieces = (page) => spots(page, ":has(.piece)");

/**
 * Clicks a move's two ends, and waits until it is played.
 * @param {Page} page
 * @param {string} move
 */
export async function play(page, move) {
  const [from = "", to = ""] = move.split(/[->]/);
  const before = (await pieces(page)).length;
  await spot(page, from).click();
  await spot(page, to).click();
  await page.waitForFunction(
    (left) => document.querySelectorAll(".piece").length === left,
    before - 1,
  );
}

/**
 * Plays by clicks whatever the coach ranks first, until the game is won.
 * @param {Page} page
 */
export async function followTheCoach(page) {
  while ((await pieces(page)).length > 1) {
    await says(page, "can still be won");
    await play(page, `${await hints(page, "wins").first().getAttribute("data-move")}`);
  }
  await says(page, "You won!");
}

/**
 * Pastes some text into the dialog, and submits it.
 * @param {Page} page
 * @param {string} text
 * @param {string} [kind] In peg solitaire, the lattice of a new board.
 */
export async function paste(page, text, kind) {
  if (!(await page.locator("#paste").isVisible())) await press(page, "Paste");
  await page.locator("#pasted").fill(text);
  if (kind !== undefined) await page.getByLabel("It is").selectOption(kind);
  await press(page, "Play this");
}

/**
 * Has `reply` answer every question of one kind in the engine's place.
 * @param {Page} page
 * @param {string} ask
 * @param {() => Stand} reply Undefined lets the engine answer.
 */
export function standIn(page, ask, reply) {
  taps.get(page)?.stands.push((question) => (question.ask === ask ? reply() : undefined));
}

/**
 * Waits for what the engine gives for the chart of the puzzle with this start.
 * @param {Page} page
 * @param {string} start
 */
export async function chartOf(page, start) {
  for (let tries = 0; tries < 600; tries++) {
    const found = taps.get(page)?.answers.find(([{ game }]) => game.start === start);
    if (found) return found[1];
    await page.waitForTimeout(50);
  }
  assert.fail("the chart was never asked for");
}

/** @type {(page: Page) => URLSearchParams} The fields of the page's address. */
export const address = (page) => new URLSearchParams(page.url().split("?")[1]);
