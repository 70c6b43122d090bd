// What the coach says, and what it does not.

import assert from "node:assert/strict";
import { address, hints, play, press, says, spots, standIn, visit } from "./visit.js";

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

const HOPELESS = "#peg?board=triangle15&goal=b2&moves=a3-a1";

visit("a goal out of reach is explained, with no way back", HOPELESS, async (page) => {
  await says(page, /can’t be won.*last peg could only end in a1, a4, b3, c5 or d4.*from the start/);
  assert.equal(await page.locator("#go-back").isVisible(), false);
  const colours = await page.locator(".weight").allInnerTexts();
  assert.equal(colours.sort().join(""), "AAAAABBBBBCCCCC");
  await page.locator(".counts summary").click();
  assert.match(await page.locator(".counts").innerText(), /They number 5, 4 and 4/);
  await press(page, "Finish anywhere");
  await says(page, "can still be won. 13 pegs");
});

visit("a row that never could be won has no way back", "#accordion?row=2C+3C+9H", async (page) => {
  await play(page, "3C>2C");
  await says(page, /No move is left.*from the start/);
  assert.equal(await page.locator("#go-back").isVisible(), false);
});

visit("marks appear as they are found", "#accordion?row=2C+7C+7H", async (page) => {
  const found = [{ move: "7C>2C", solvable: true, solutions: null }];
  const json = { note: "building a table", task: null, done: null, hints: found };
  let isWorking = true;
  standIn(page, "marks", () => (isWorking ? { status: 202, json } : undefined));
  await page.getByLabel("Every move").check();
  await hints(page, "wins").waitFor();
  assert.equal(await hints(page, "pending").count(), 1);
  assert.deepEqual(await spots(page, ":has(.wins)"), ["7C"]);
  assert.deepEqual(await spots(page, ":has(.loses)"), []);
  assert.equal(await page.locator("#hints-trouble").innerText(), "Building a table.");
  isWorking = false;
  await hints(page, "loses").waitFor();
  assert.equal(await page.locator("#hints-trouble").innerText(), "");
});

visit("what is undecided is never shown as lost", "#peg?coach=off", async (page) => {
  const unknown = [{ move: "d2-d4", solvable: null, solutions: null }];
  standIn(page, "marks", () => ({ status: 200, json: { hints: unknown } }));
  await page.getByLabel("Every move").check();
  await hints(page, "unknown").waitFor();
  assert.equal(await page.locator(".loses").count(), 0);
  standIn(page, "solvable", () => ({ status: 503, json: { error: "out of time" } }));
  await play(page, "d2-d4");
  await says(page, "The coach can’t tell. Out of time.");
  assert.deepEqual(
    [await hints(page, "unknown").count(), await hints(page, "loses").count()],
    [3, 0],
  );
});

visit("slow work shows its progress, and play goes on", "#peg?coach=off", async (page) => {
  const json = { note: "searching", task: "search", done: 0.5, hints: [] };
  standIn(page, "solvable", () => ({ status: 202, json }));
  await page.getByLabel("Can I still win?").check();
  await page.locator("#progress[value]").waitFor();
  await play(page, "d2-d4");
  assert.equal(address(page).get("moves"), "d2-d4");
});
