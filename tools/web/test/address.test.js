// The address, and the links between the games.

import assert from "node:assert/strict";
import { SITE } from "./rig.js";
import { address, pieces, press, says, standIn, visit } from "./visit.js";

visit(
  "a strategy is watched, and each game outlasts a reload",
  "#accordion?seed=1",
  async (page) => {
    await page.locator("#strategy").selectOption("random");
    await press(page, "Play");
    await page.locator("#line li:nth-child(2) [aria-current]").waitFor();
    await press(page, "Pause");
    const before = await pieces(page);
    await page.getByRole("link", { name: "Peg solitaire" }).click();
    await says(page, "32 pegs");
    await page.reload();
    await page.getByRole("link", { name: "Accordion" }).click();
    await says(page, "piles");
    assert.deepEqual(await pieces(page), before);
  },
);

visit("a switch that failed can be tried again", "#peg?moves=d2-d4", async (page) => {
  await says(page, "31 pegs");
  // The site has no server to lose, but its engine can fail.
  let isDown = true;
  if (SITE) standIn(page, "game", () => (isDown ? { failure: "it does not answer" } : undefined));
  else await page.route("**/api/*", (route) => (isDown ? route.abort() : route.fallback()));
  await page.getByRole("link", { name: "Accordion" }).click();
  await page.locator("#trouble", { hasText: "does not answer" }).waitFor();
  assert.equal(address(page).get("moves"), "d2-d4");
  isDown = false;
  await page.getByRole("link", { name: "Accordion" }).click();
  await says(page, "52 piles");
  await page.getByRole("link", { name: "Peg solitaire" }).click();
  await says(page, "31 pegs");
});

visit("an address keeps its good moves", "#peg?moves=d2-d4+f3-d3+e1-e3+e4-", async (page) => {
  await says(page, "29 pegs");
  assert.match(await page.locator("#trouble").innerText(), /move 4: .*moves before it are kept/);
  for (const [hash, left] of /** @type {const} */ ([
    ["#peg?moves=d2-d4+d2-d4+f3-d3+e1-e3", "31 pegs"],
    ["#peg?moves=d2-d4+f3-d3&coa", "30 pegs"],
    ["#accordion?row=2C+7C+7H&moves=7C%3E2C+7H%3", "2 piles"],
  ])) {
    await page.evaluate((hash) => location.assign(hash), hash);
    await says(page, left);
  }
});
