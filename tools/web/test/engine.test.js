// Watching the engine play.

import assert from "node:assert/strict";
import { address, pieces, play, press, says, spot, visit } from "./visit.js";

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
  await says(page, "The engine won.");
  assert.deepEqual(await pieces(page), ["f4"]);
  await page.goBack();
  await says(page, "6 pegs");
});

for (const way of ["Restart", "Back to the last winnable position"]) {
  const lost = "#accordion?row=2C+7C+7H+10H&moves=7H>7C";
  visit(`what was said of a lost line goes with “${way}”`, lost, async (page) => {
    await press(page, "Play");
    await page.locator("#outcome", { hasText: "No line wins" }).waitFor();
    await says(page, "No move is left");
    await press(page, way);
    await says(page, "can still be won");
    assert.equal(await page.locator("#outcome").innerText(), "");
  });
}

visit(
  "a classic strategy says how it plays, and who won",
  "#accordion?row=2C+7C+7H",
  async (page) => {
    assert.equal(await page.locator("#method").innerText(), "");
    await page.locator("#strategy").selectOption("sweepers");
    assert.match(await page.locator("#method").innerText(), /15 piles.*plays perfectly/);
    await press(page, "Play");
    await says(page, "The engine won.");
    await page.reload();
    await says(page, "The engine won.");
    await press(page, "Undo");
    await play(page, "7H>7C");
    await says(page, "You won!");
  },
);

visit("each random solution is drawn anew", "#peg", async (page) => {
  const lines = new Set();
  for (const _ of [1, 2]) {
    await page.locator("#strategy").selectOption("random");
    await press(page, "Step");
    await says(page, "31 pegs");
    lines.add(address(page).get("moves"));
    await press(page, "Restart");
    await says(page, "32 pegs");
  }
  assert.equal(lines.size, 2);
});
