// Times the site from cold loads, each in a new browser: node test/site/speed.js FOLDER

import { host, launch } from "../rig.js";

const ROUNDS = 11;

/**
 * Runs in the page: presses a button as soon as there is a game, and times the words that follow.
 * @param {[control: string, place: string, words: string]} task
 */
function pressAndTime([control, place, words]) {
  /** @type {{shown?: number, ended?: number}} */
  const times = {};
  new MutationObserver(() => {
    if (!times.shown && document.querySelector("main:not([hidden]) [data-spot]")) {
      times.shown = performance.now();
      document.getElementById(control)?.click();
    }
    if (!times.ended && document.getElementById(place)?.textContent?.includes(words)) {
      times.ended = performance.now();
      // A timer that is set in a frame goes off after it.
      const keep = () =>
        sessionStorage.setItem("times", JSON.stringify({ ...times, drawn: performance.now() }));
      requestAnimationFrame(() => setTimeout(keep));
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

/** @type {[name: string, hash: string, task: [string, string, string]][]} */
const TASKS = [
  ["the first English hint", "", ["hint", "headline", "Look at"]],
  ["a Wiegleb solution", "#peg?board=wiegleb", ["step", "outcome", "43 jumps"]],
  ["a won deal of Accordion", "#accordion?pysol=11982", ["step", "outcome", "wins in 51"]],
];

/** @param {number[]} all */
const median = (all) => Math.round(all.toSorted((a, b) => a - b)[all.length >> 1] ?? Number.NaN);

const { address, stop } = await host(`${process.argv[2]}`);
for (const [name, hash, task] of TASKS) {
  /** @type {any[]} */
  const runs = [];
  for (let round = 0; round < ROUNDS; round++) {
    const browser = await launch();
    const page = await browser.newPage();
    await page.addInitScript(pressAndTime, task);
    // The browser's own start is over by then.
    await page.waitForTimeout(1500);
    await page.goto(address + hash, { waitUntil: "commit" });
    await page.waitForTimeout(1500);
    await page.waitForFunction(() => sessionStorage.times);
    runs.push(JSON.parse(await page.evaluate(() => sessionStorage.times)));
    await browser.close();
  }
  const [shown, ended, drawn] = ["shown", "ended", "drawn"].map((moment) =>
    median(runs.map((run) => run[moment])),
  );
  console.log(`${name}: the game at ${shown} ms, the answer at ${ended}, its frame at ${drawn}`);
}
await stop();
