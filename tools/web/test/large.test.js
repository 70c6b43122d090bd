// Boards that are too large for a table.

import assert from "node:assert/strict";
import { chartOf, hints, paste, pieces, play, press, says, tables, visit } from "./visit.js";

visit("European's central game builds no table", "#peg?board=triangle15", async (page) => {
  await page.locator("#space").waitFor();
  await page.locator("#boards").selectOption("European");
  await says(page, "can still be won. 36 pegs");
  await page.getByLabel("Start").selectOption("d4 empty");
  await says(page, "can’t be won");
  assert.deepEqual(await chartOf(page, `${2n ** 37n - 1n - 2n ** 18n}`), { layers: [] });
  await press(page, "Step");
  await page.locator("#outcome", { hasText: "the best finish, with 2 pegs" }).waitFor();
  assert.equal(await page.locator("#space").isVisible(), false);
  assert.doesNotMatch(`${tables()}`, /european/);
});

visit("a pasted 9 by 9 board is coached from its first move", "#peg?coach=off", async (page) => {
  const rows = Array(9).fill("xxxxxxxxx").with(4, "xxxx.xxxx");
  await paste(page, rows.join("\n"), "square");
  await says(page, "80 pegs");
  await page.getByLabel("Every move").check();
  await page.locator(".marks .wins").nth(3).waitFor({ state: "attached" });
  await play(page, `${await hints(page, "wins").first().getAttribute("data-move")}`);
  await says(page, "can still be won. 79 pegs");
});

visit("a solution that is not random does not pass for one", "#peg?board=wiegleb", async (page) => {
  await page.locator("#strategy").selectOption("random");
  await press(page, "Step");
  await page.locator("#outcome", { hasText: "too many to draw from" }).waitFor();
  assert.equal((await pieces(page)).length, 43);
});

const PEGS =
  "___xxx___/___..x___/___..x___/x.x...x../x..x.x..x/xxxxx..../___x..___/___xx.___/___x.x___";

visit("the weights on the pegs add up as is said", `#peg?board=${PEGS}&goal=e5`, async (page) => {
  await says(page, "No jump raises");
  const words = await page.locator("#detail").innerText();
  const [, total, needed] = words.match(/which is (-?\d+), but the goal needs (-?\d+)/) ?? [];
  const sum = async (/** @type {string} */ weights) =>
    (await page.locator(weights).allInnerTexts()).reduce(
      (sum, text) => sum + Number(text.replace("−", "-")),
      0,
    );
  assert.deepEqual(
    [`${await sum(".peg + .weight")}`, `${await sum(".goal .weight")}`],
    [total, needed],
  );
  assert.ok(Number(total) < Number(needed));
});

const LOST = "#peg?board=wiegleb&coach=moves&start=fireplace&goal=any&moves=e3-e1";

for (const [width, height] of /** @type {const} */ ([
  [320, 640],
  [844, 390],
])) {
  visit(
    `weights can be read at ${width} by ${height}`,
    LOST,
    async (page) => {
      await says(page, /no longer be won.*No jump raises/);
      const weight = page.locator(".weight").first();
      const size = await weight.evaluate((element) => getComputedStyle(element).fontSize);
      assert.ok(Number.parseFloat(size) >= 10, size);
      const back = (await page.locator("#go-back").boundingBox()) ?? assert.fail();
      assert.ok(back.y + back.height <= height);
      await press(page, "Back to the last winnable position");
      await says(page, "can still be won. 11 pegs");
      assert.equal(await page.locator(".weight").count(), 0);
    },
    { viewport: { width, height } },
  );
}
