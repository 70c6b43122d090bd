// Diagonal jumps, and boards of lines.

import assert from "node:assert/strict";
import { address, followTheCoach, paste, pieces, press, says, spot, visit } from "./visit.js";

visit("a diagonal board is played to its end", "#peg?board=hoppers&coach=moves", async (page) => {
  assert.equal(await page.locator("#jumps").inputValue(), "diagonal");
  await followTheCoach(page);
  assert.deepEqual(await pieces(page), ["c3"]);
});

visit("diagonal jumps can be added to a board", "#peg?board=european&vacate=d4", async (page) => {
  await says(page, "can’t be won");
  await page.locator("#jumps").selectOption("diagonal");
  await says(page, "can still be won");
  assert.deepEqual(
    [address(page).get("board"), address(page).get("lattice")],
    ["european", "diagonal"],
  );
});

visit("the names on a board of lines stay text", "#peg?board=triangle10", async (page) => {
  const holes = ["<img src=x onerror=alert(1)>", "a, b", "__proto__", "100%"];
  const lines = [holes.slice(0, 3), holes.slice(1)];
  await paste(page, JSON.stringify({ holes, lines, empty: ["__proto__"] }), "lines");
  await says(page, "can still be won. 3 pegs");
  assert.equal(await page.locator("#table img").count(), 0);
  await spot(page, `${holes[0]}`).click();
  await spot(page, "__proto__").click();
  await says(page, "2 pegs");
  await spot(page, "100%").click();
  await spot(page, "a, b").click();
  await says(page, "You won!");
  await page.reload();
  await says(page, "You won!");
  assert.deepEqual(await page.locator("#line button").allInnerTexts(), [
    `${holes[0]}-__proto__`,
    "100%-a, b",
  ]);
  await press(page, "Undo");
  await says(page, "2 pegs");
});
