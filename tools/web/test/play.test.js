// Making moves, in either game.

import assert from "node:assert/strict";
import {
  address,
  followTheCoach,
  hints,
  pieces,
  play,
  press,
  says,
  spot,
  spots,
  visit,
} from "./visit.js";

const OPENING = "d2-d4 f3-d3 e1-e3 e4-e2 c1-e1 e1-e3 e6-e4 g5-e5 d5-f5".split(" ");

visit("the English game is won by clicks, across a reload", "", async (page) => {
  await says(page, "can still be won");
  for (const jump of OPENING) await play(page, jump);
  await press(page, "Undo");
  const before = await pieces(page);
  await page.reload();
  await says(page, "24 pegs left");
  assert.deepEqual(await pieces(page), before);
  await page.locator("#chart", { hasText: /After 8 jumps:\s*77,559 positions/ }).waitFor();
  await press(page, "Redo");
  await page.getByLabel("Every move").check();
  await followTheCoach(page);
  assert.deepEqual(await pieces(page), ["d4"]);
});

visit("Accordion is won by clicks, across a reload", "#accordion?coach=moves", async (page) => {
  await page.getByLabel("Deal by").selectOption("pysol");
  await page.getByLabel("Number").fill("1");
  await page.keyboard.press("Enter");
  await page.waitForURL(/pysol=1/);
  await spot(page, "JC").click();
  assert.deepEqual(await spots(page, ".target"), ["JD"]);
  await page.keyboard.press("Escape");
  await play(page, "JC>JD");
  const before = await pieces(page);
  await page.reload();
  await says(page, "51 piles left");
  assert.deepEqual(await pieces(page), before);
  await followTheCoach(page);
});

visit("keys and drags play too", "#peg?board=triangle15", async (page) => {
  await page.getByRole("button", { name: "Paste" }).focus();
  for (const key of ["Tab", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await says(page, "13 pegs");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "a1, peg");
  await spot(page, "c4").dragTo(spot(page, "a3"));
  await spot(page, "c4").dragTo(spot(page, "a2"));
  await says(page, "12 pegs");
  await page.keyboard.press("u");
  await says(page, "13 pegs");
  assert.match(page.url(), /moves=a3-a1\+c4-a2&at=1$/);
});

for (const hash of ["#peg?board=triangle15", "#accordion?row=2C+7C+7H+10H"]) {
  visit(`${hash}: a hint is played with or without a click on its piece`, hash, async (page) => {
    for (const clicksPiece of [true, false]) {
      await says(page, "can still be won");
      const left = (await pieces(page)).length - 1;
      await press(page, "Hint");
      await says(page, "Ask again");
      const [from = ""] = await spots(page, ".pointed");
      await press(page, "Hint");
      await says(page, "It keeps the game winnable");
      const [to = ""] = await spots(page, ".pointed");
      if (clicksPiece) await spot(page, from).click();
      await spot(page, to).click();
      await says(page, `can still be won. ${left} p`);
    }
  });
}

visit(
  "a double click in the list plays one move",
  "#peg?coach=moves",
  async (page) => {
    // The chart moves the list down when it comes.
    await page.locator("#chart svg").waitFor();
    const box = await hints(page, "wins").first().boundingBox();
    assert.ok(box);
    // The events carry their own times, so the gap is 300 ms however busy the machine is.
    const input = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    /** @param {number} seconds */
    const click = async (seconds) => {
      await hints(page, "wins").first().waitFor();
      for (const type of /** @type {const} */ (["mousePressed", "mouseReleased"])) {
        const at = { x: box.x + 40, y: box.y + 8, timestamp: start + seconds };
        await input.send("Input.dispatchMouseEvent", {
          type,
          button: "left",
          clickCount: 1,
          ...at,
        });
      }
    };
    await click(0);
    await says(page, "31 pegs");
    await click(0.3);
    await press(page, "Undo");
    await says(page, "32 pegs");
    assert.equal(address(page).get("moves")?.split(" ").length, 1);
    await click(2);
    await says(page, "31 pegs");
    await click(3);
    await says(page, "30 pegs");
  },
  { isForChromium: true },
);
