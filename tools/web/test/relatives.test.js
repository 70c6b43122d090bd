// Accordion's relatives, and dealing card by card.

import assert from "node:assert/strict";
import { address, hints, paste, pieces, play, press, says, spot, spots, visit } from "./visit.js";

visit("a pair of Bayan goes in either order", "#accordion?row=2C+7D+7H+5C", async (page) => {
  await says(page, "can’t be won");
  await page.locator("#games").selectOption("bayan");
  await says(page, "can still be won");
  assert.match(await page.locator("#aim").innerText(), /All must go/);
  for (const [first, second, left] of [
    ["2C", "5C", "2 cards"],
    ["7H", "7D", "You won!"],
  ]) {
    await spot(page, `${first}`).click();
    await spot(page, `${second}`).click();
    await says(page, `${left}`);
  }
  assert.deepEqual(await pieces(page), []);
  assert.equal(address(page).get("moves"), "5C>2C 7H>7D");
  assert.match(await page.locator("#line").innerText(), /and/);
});

visit(
  "a relaxed pile moves to the right",
  "#accordion?rules=relaxed&row=7C+7D+2C",
  async (page) => {
    await play(page, "7C>7D");
    await play(page, "2C>7C");
    await says(page, "You won!");
  },
);

visit(
  "Revenge shows its card, and is lost without it",
  "#accordion?rules=revenge&pysol=1",
  async (page) => {
    assert.equal((await spots(page, ".last")).length, 1);
    await paste(page, "7C 7D 7H # last 7H");
    await says(page, "3 piles");
    assert.deepEqual(await spots(page, ".last"), ["7H"]);
    await page.getByLabel("End on").fill("7D");
    await paste(page, "7C 7D 7H");
    await says(page, "can’t be won");
  },
);

visit("cards are dealt one by one", "#accordion?row=7C+2D+7D+7H&coach=moves", async (page) => {
  await page.getByLabel("Cards come").selectOption("true");
  await says(page, "1 pile and 3 cards left");
  await hints(page, "wins").first().waitFor();
  for (const left of ["2 piles and 2 cards", "3 piles and 1 card"]) {
    await spot(page, "stock").click();
    await says(page, left);
  }
  await play(page, "7D>2D");
  await page.reload();
  await says(page, "2 piles and 1 card");
  await press(page, "Play");
  await says(page, "The engine won");
  assert.match(`${address(page).get("moves")}`, /^deal deal 7D>2D .*deal/);
});
