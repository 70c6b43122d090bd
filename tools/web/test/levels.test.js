// New puzzles, and the review of a lost game.

import assert from "node:assert/strict";
import { address, followTheCoach, pieces, play, press, says, spots, visit } from "./visit.js";

visit("a new puzzle of each grade can be won", "#peg?coach=moves", async (page) => {
  const odds = [];
  for (const grade of ["Easy", "Medium", "Hard"]) {
    await press(page, "New puzzle");
    await page.locator("#level-pegs").selectOption("7");
    await press(page, grade);
    const words = await page.locator("#notes", { hasText: grade }).innerText();
    odds.push(Number(words.match(/1 game in ([\d,.]*\d)/)?.[1]?.replace(",", "")));
    await says(page, "can still be won. 7 pegs");
  }
  assert.ok(odds.every(Number.isFinite));
  assert.deepEqual(
    odds,
    odds.toSorted((a, b) => a - b),
  );
  const start = await pieces(page);
  await page.reload();
  await says(page, "7 pegs");
  assert.deepEqual(await pieces(page), start);
  await followTheCoach(page);
  assert.deepEqual(await pieces(page), ["d4"]);
});

visit("a puzzle that there is not is refused in its dialog", "#peg?board=xx.", async (page) => {
  await press(page, "New puzzle");
  await press(page, "Hard");
  await page.locator("#level-status", { hasText: "There is no such puzzle" }).waitFor();
  await press(page, "Easy");
  await page.locator("#notes", { hasText: "Easy: 1 solution" }).waitFor();
});

const LOST = "#peg?board=triangle15&moves=a3-a1+c4-a2+a1-a3";

for (const width of [320, 1280]) {
  visit(
    `a review shows where the win was lost, ${width} wide`,
    LOST,
    async (page) => {
      await says(page, "no longer be won");
      await press(page, "Review the game");
      await says(page, /Jump 3, a1.a3, threw the win away. a5.a3 or b5.b3 would have kept it/);
      assert.equal(address(page).get("at"), "2");
      assert.equal(await page.locator(".marks .loses").count(), 1);
      await play(page, "a5-a3");
      await says(page, "can still be won. 11 pegs");
      assert.equal(await page.locator("#review").isVisible(), false);
    },
    { viewport: { width, height: 700 } },
  );
}

visit("so does that of a game of cards", "#accordion?row=2C+7C+7H&coach=off", async (page) => {
  await play(page, "7H>7C");
  await press(page, "Review the game");
  await says(page, /Move 1, .* threw the win away/);
  assert.deepEqual(
    [await spots(page, ":has(.wins)"), await spots(page, ":has(.loses)")],
    [["7C"], ["7H"]],
  );
});
