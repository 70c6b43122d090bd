// The page has one state, which is its address. Nothing else may change it, or outlast it.

import assert from "node:assert/strict";
import { address, hints, pieces, play, press, says, spot, standIn, visit } from "./visit.js";

const OPENING = "#peg?moves=d2-d4+f3-d3+e1-e3";

visit(
  "a line is followed, and replaced only when that is asked",
  "#peg?board=triangle15",
  async (page) => {
    assert.equal(await page.locator("#strategy").inputValue(), "", "the quickest is the default");
    await page.locator("#strategy").selectOption("shortest");
    await press(page, "Step");
    await says(page, "13 pegs");
    const line = address(page).get("moves");
    await press(page, "Restart");
    await page.reload();
    await page.getByText(/13 jumps in 10 moves/).waitFor();
    assert.equal(await page.locator("#strategy").inputValue(), "shortest");
    standIn(page, "solution", () => ({ failure: "it was asked" }));
    await press(page, "Step");
    await says(page, "13 pegs");
    assert.equal(address(page).get("moves"), line);
    await press(page, "Solve");
    await page.locator("#outcome", { hasText: "It was asked" }).waitFor();
    await page.getByLabel("Start").selectOption("b3 empty");
    await says(page, "14 pegs");
    assert.equal(await page.locator("#strategy").inputValue(), "shortest");
  },
);

visit(
  "one's own line is kept by Play, and comes back after Solve",
  "#peg?start=cross&moves=d3-f3&at=0",
  async (page) => {
    await press(page, "Step");
    await says(page, "5 pegs");
    assert.equal(address(page).get("moves"), "d3-f3");
    await press(page, "Undo");
    await press(page, "Solve");
    await page.getByText("5 jumps in").waitFor();
    await page.goBack();
    await page.locator("#line li:only-child").waitFor();
  },
);

visit("pegs that are half set outlast a reload", "#peg?start=cross", async (page) => {
  await press(page, "Set pegs");
  await press(page, "Clear");
  for (const hole of ["d2", "d3"]) await spot(page, hole).click();
  await page.locator("#goals").selectOption("d1");
  await page.reload();
  await says(page, "2 pegs");
  await press(page, "Play this");
  await says(page, "can still be won. 2 pegs");
  assert.deepEqual([await pieces(page), address(page).get("goal")], [["d2", "d3"], "d1"]);
});

visit("a grade outlasts a reload, and one solution is called one", "#peg", async (page) => {
  await press(page, "New puzzle");
  await page.getByLabel("One solution only").check();
  await press(page, "Hard");
  const words = await page.locator("#notes", { hasText: /Hard: (one|1) solution/ }).innerText();
  await page.reload();
  await page.locator("#notes", { hasText: words }).waitFor();
});

visit("the counts come, even if the marks came first", `${OPENING}&coach=moves`, async (page) => {
  const uncounted = [{ move: "d3-f3", solvable: true, solutions: null }];
  standIn(page, "marks", () => ({ status: 200, json: { hints: uncounted } }));
  await page.reload();

  await hints(page, "wins")
    .filter({ hasText: /\d ways/ })
    .first()
    .waitFor();
});

visit("a stray field is passed over", `${OPENING}&fbclid=abc`, async (page) => {
  await says(page, "29 pegs");
  assert.equal(await page.locator("#trouble").isVisible(), false);
  assert.match(await page.locator("#notes").innerText(), /“fbclid” is not used/);
});

visit("holes may go by number", "#peg?board=triangle15&numbered=1", async (page) => {
  await play(page, "4-1");
  await page.reload();
  await says(page, "13 pegs");
});

visit("a new goal or new jumps keep the line", `${OPENING}&at=1`, async (page) => {
  await page.locator("#goals").selectOption("any");
  await page.waitForURL(/goal=any/);
  await page.locator("#jumps").selectOption("diagonal");
  await page.waitForURL(/diagonal/);
  assert.deepEqual(
    [address(page).get("moves"), address(page).get("at")],
    ["d2-d4 f3-d3 e1-e3", "1"],
  );
});

visit(
  "the engine's win stays its own",
  "#peg?start=d2,d3&goal=d4&moves=d2-d4&engine=0",
  async (page) => {
    await page.locator("#goals").selectOption("any");
    await page.waitForURL(/goal=any/);
    await says(page, "The engine won. 1 peg left after 1 jump.");
  },
);

visit("a change that fails leaves the menus as the game is", "#accordion?seed=1", async (page) => {
  standIn(page, "game", () => ({ failure: "it does not answer" }));
  await page.locator("#games").selectOption("bayan");
  await page.locator("#trouble").waitFor();
  assert.equal(await page.locator("#games").inputValue(), "accordion");
});

visit(
  "what was said of the last position goes, however slow the next",
  "#peg?coach=moves",
  async (page) => {
    await hints(page, "wins").first().waitFor();
    standIn(page, "solvable", () => ({ delay: 20_000 }));
    await play(page, "d2-d4");
    await says(page, "thinking");
    await hints(page, "pending").nth(2).waitFor();
    assert.equal(await page.locator("#hints .wins").count(), 0);
  },
);

visit("clicks count while a reply is slow", "#peg", async (page) => {
  standIn(page, "game", () => ({ delay: 700 }));
  for (const hole of ["d2", "d4", "d5", "d3", "b4", "d4"]) await spot(page, hole).click();
  await press(page, "Undo");
  await page.waitForURL(/moves=d2-d4\+d5-d3\+b4-d4&at=2/);
});

visit(
  "the deal form keeps what was pasted, typed or chosen",
  "#accordion?row=2C+7C+7H+5D",
  async (page) => {
    await page.locator("#length").press("ControlOrMeta+a");
    await page.keyboard.type("3");
    await press(page, "Deal");
    await says(page, "3 piles");
    assert.deepEqual(await pieces(page), ["2C", "7C", "7H"]);
    await page.getByLabel("Deal by").selectOption("pysol");
    await page.getByLabel("Number").fill("77");
    await page.locator("#games").selectOption("relaxed");
    await page.waitForURL(/pysol=77&.*rules=relaxed/);
    await press(page, "New deal");
    await page.waitForURL(/pysol=(?!77&)\d+&.*rules=relaxed/);
    assert.equal(address(page).get("cards"), "3");
    assert.equal(await page.getByLabel("Deal by").inputValue(), "pysol");
  },
);
