// Choosing a puzzle or a deal, from the menus or by pasting.

import assert from "node:assert/strict";
import { address, paste, pieces, press, says, spots, visit } from "./visit.js";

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

visit("a deck with a card twice, or a card short, is told so", "#accordion", async (page) => {
  const ranks = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
  const deck = [..."CDHS"].flatMap((suit) => ranks.map((rank) => rank + suit)).join(" ");
  await paste(page, deck.replace("7H", "10D"));
  await page.locator("#paste-trouble", { hasText: /10D is repeated.*7H is missing/ }).waitFor();
  assert.ok(await page.locator("#pasted").evaluate((box) => box.scrollWidth <= box.clientWidth));
  await paste(page, deck.replace("7H", ""));
  await page.locator("#notes", { hasText: /51 cards.*7H is missing/ }).waitFor();
});

visit("the empty hole and the goal are chosen from menus", "#peg", async (page) => {
  await page.getByLabel("Start").selectOption("c1 empty");
  await says(page, "can’t be won");
  assert.match(await page.locator("#rules").innerText(), /at d4/);
  await page.locator("#goals").selectOption("c1");
  await says(page, "can still be won");
  assert.match(await page.locator("#rules").innerText(), /at c1/);
  assert.deepEqual([await spots(page, ".goal"), await spots(page, ":empty")], [["c1"], ["c1"]]);
  await press(page, "Set pegs");
  await page.locator("#goals").selectOption("f4");
  assert.match(await page.locator("#rules").innerText(), /at f4/);
  await press(page, "Cancel");
  assert.match(await page.locator("#rules").innerText(), /at c1/);
  assert.equal(await page.locator("#goals").inputValue(), "c1");
});

visit("a miscopied peg is named after a paste, but not in a chosen start", "#peg", async (page) => {
  await paste(page, "__xx./__x.x/xxxx.../xx.xxx./x.xx.../__.x./__...");
  await says(page, "No game from the start, with d4 empty, leads to this position. One hole");
  await says(page, "As it stands, no hole is left");
  assert.deepEqual((await spots(page, ".pointed")).toSorted(), ["e2", "e5"]);
  assert.equal(await page.locator(".weight").count(), 0);
  await page.getByLabel("Start").selectOption("c1 empty");
  await page.locator("#detail", { hasText: /^(?!No game)/ }).waitFor();
  assert.doesNotMatch(await page.locator("#detail").innerText(), /No game from the start/);
});

visit("a new start keeps the goal, however it is given", "#peg", async (page) => {
  await paste(page, "__...\n__...\nxx.....\n.......\n.......\n__...\n__...");
  await says(page, "can’t be won");
  assert.deepEqual([await pieces(page), address(page).get("goal")], [["a3", "b3"], "d4"]);
  await page.getByLabel("Start").selectOption("Cross");
  await says(page, "6 pegs");
  assert.equal(address(page).get("goal"), "d4");
});
