// What a newcomer is told, and what can be done with a finger or a keyboard.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";
import axe from "axe-core";
import {
  address,
  hints,
  paste,
  pieces,
  play,
  press,
  says,
  spot,
  spots,
  standIn,
  tap,
  visit,
} from "./visit.js";

/** @type {(page: Page, words: string | RegExp) => Promise<void>} */
const advises = (page, words) => page.locator("#how", { hasText: words }).waitFor();

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

visit("a newcomer is told the rules and how to move", "#peg", async (page) => {
  assert.match(await page.locator("#aim").innerText(), /into an empty hole/);
  await advises(page, "Click a peg, and then the hole");
  for (const hole of ["d2", "d3"]) await spot(page, hole).click();
  await advises(page, "To take d3, click the empty hole beyond it, d4.");
  assert.deepEqual(await spots(page, ".chosen"), ["d2"]);
  await page.getByRole("link", { name: "Accordion" }).click();
  await advises(page, "Click a pile");
  assert.match(await page.locator("#help").innerText(), /tag.*seed.*PySolFC/s);
});

visit(
  "a solution can be followed on a phone, and printed",
  "#peg?start=cross",
  async (page) => {
    await tap(page.locator("#solve"));
    await advises(page, "Redo plays the next of 5 jumps");
    await tap(page.locator("#redo"));
    await advises(page, /Jump 1 of 5: d3 over [ce]3 to [bf]3/);
    assert.equal((await spots(page, ".landed")).length, 1);
    const words = (await page.locator("#how").boundingBox()) ?? assert.fail();
    assert.ok(words.y + words.height < PHONE.viewport.height);
    const number = await page
      .locator("#line li")
      .first()
      .evaluate((item) => getComputedStyle(item, "::before").content);
    assert.match(number, /counter/);
    assert.ok(await page.locator("#print").isVisible());
  },
  PHONE,
);

visit(
  "on a phone, the best finish of a lost game is announced",
  "#peg?start=cross&goal=c3",
  async (page) => {
    await says(page, "could only end");
    await tap(page.locator("#solve"));
    await advises(page, "This is the best finish");
  },
  PHONE,
);

visit(
  "a printed deal fits the paper",
  "#accordion?seed=7",
  async (page) => {
    await press(page, "Solve");
    await page.locator("#line li").nth(50).waitFor();
    await page.emulateMedia({ media: "print" });
    const overflow = await page.locator(".cards").evaluate((row) => {
      // As in print, no script runs between the change of width and the layout.
      document.body.style.width = "17cm";
      const felt = row.getBoundingClientRect();
      const piles = [...row.children].map((pile) => pile.getBoundingClientRect());
      return piles.filter((it) => it.left < felt.left || it.right > felt.right).length;
    });
    assert.equal(overflow, 0);
    assert.equal(await page.locator("#how").isVisible(), false);
  },
  // Playwright can't show Firefox a page as it would be printed.
  { isForChromium: true },
);

const RING = ["north", "east", "south", "west"];
const LINES = RING.map((_, first) => [0, 1, 2].map((nth) => RING[(first + nth) % 4]));

visit("of two jumps with the same ends, the one that is meant is played", "#peg", async (page) => {
  await paste(page, JSON.stringify({ holes: RING, lines: LINES, empty: ["south"] }), "lines");
  await says(page, "3 pegs");
  for (const [goal, taken] of /** @type {const} */ ([
    ["west", "east"],
    ["east", "west"],
  ])) {
    await page.locator("#goals").selectOption(taken);
    await page.waitForURL(new RegExp(`goal=${taken}`));
    await press(page, "Hint");
    await says(page, "Ask again");
    await press(page, "Hint");
    await spot(page, "south").click();
    await says(page, "can still be won. 2 pegs");
    await press(page, "Undo");
    for (const hole of ["north", "south"]) await spot(page, hole).click();
    await advises(page, "the peg to jump over");
    await spot(page, goal).click();
    await says(page, "2 pegs");
    assert.deepEqual((await pieces(page)).toSorted(), [taken, "south"].toSorted());
    await press(page, "Undo");
  }
});

visit("keys go row by row, and never change the board", "#peg?board=triangle15", async (page) => {
  await spot(page, "a1").focus();
  await page.keyboard.press("ArrowDown");
  assert.match(`${await page.locator(":focus").getAttribute("data-spot")}`, /2$/);
  await page.locator("#boards").focus();
  await page.keyboard.press("h");
  await says(page, "Ask again");
  assert.equal(await page.locator("#boards").inputValue(), "triangle15");
});

visit("a hint outlasts the pointer", "#peg?board=triangle15&coach=moves", async (page) => {
  await hints(page, "wins").first().waitFor();
  await press(page, "Hint");
  await says(page, "Ask again");
  const hinted = await spots(page, ".pointed");
  await hints(page, "wins").last().hover();
  await page.locator("h1").hover();
  assert.deepEqual(await spots(page, ".pointed"), hinted);
});

for (const [hash, words] of /** @type {const} */ ([
  ["#peg?start=d2,d3&goal=d4&moves=d3-d1", "The last peg is in d1, but the goal is d4."],
  ["#peg?board=triangle15&start=32767", "The board is full."],
  ["#peg?start=65536", "This start is the goal already."],
  ["#accordion?rules=revenge&row=7C+7D&last=7C&moves=7D>7C", /has 7♦.? on top, but it must be 7♣/],
  ["#accordion?rules=push-pin&row=7C+2D+3H", /This start has no move. 3 cards/],
])) {
  visit(`${hash} is put in the right words`, hash, (page) => says(page, words));
}

visit(
  "a paste begins afresh, and its error points to the way out",
  "#peg?board=triangle15",
  async (page) => {
    await paste(page, "110111111111111");
    await page.waitForURL(/start=32255/);
    await paste(page, "4 5 9 13");
    await page.locator("#paste-trouble", { hasText: "under “It is”" }).waitFor();
    await paste(page, "4 5 9 13", "1");
    await says(page, "As it stands");
    assert.deepEqual((await pieces(page)).toSorted(), ["13", "4", "5", "9"]);
    await press(page, "Paste");
    await page.locator("#peg-sign").fill("o");
    await paste(page, "oo.", "square");
    await says(page, "2 pegs");
    await press(page, "Paste");
    assert.deepEqual(
      [await page.getByLabel("It is").inputValue(), await page.locator("#peg-sign").inputValue()],
      ["", ""],
    );
  },
);

visit(
  "a review that fails leaves the verdict",
  "#peg?moves=d2-d4+d5-d3+b4-d4+d3-d5",
  async (page) => {
    await press(page, "Review the game");
    await says(page, /or 4 others would have kept it. After it, every way/);
    await press(page, "Redo");
    standIn(page, "review", () => ({ status: 503, json: { error: "out of time" } }));
    await press(page, "Review the game");
    await says(page, /can no longer be won.*Out of time/);
  },
);

visit(
  "a review that leaves a range goes back to the last known win",
  "#peg?moves=d2-d4+d5-d3+b4-d4+d3-d5",
  async (page) => {
    const json = { mistake: null, lost_between: [3, 4] };
    standIn(page, "review", () => ({ status: 200, json }));
    await press(page, "Review the game");
    await says(page, "One of jumps 3 to 4 threw the win away.");
    assert.equal(address(page).get("at"), "2");
  },
);

visit(
  "the stock stays put, and a hint deals all that it needs",
  "#accordion?pysol=11982&as_dealt=true",
  async (page) => {
    await says(page, "can still be won");
    const { x, y, width } = (await spot(page, "stock").boundingBox()) ?? assert.fail();
    await page.mouse.dblclick(x + width / 2, y + width / 2);
    await says(page, "3 piles and 49 cards");
    standIn(page, "solution", () => ({
      status: 200,
      json: { moves: ["deal", "deal", "deal", "?"] },
    }));
    await press(page, "Hint");
    await says(page, "Deal 3 cards.");
    await press(page, "Deal them");
    await says(page, "6 piles");
    assert.equal(address(page).get("moves"), Array(5).fill("deal").join(" "));
  },
);

visit(
  "on a phone, tags leave the cards legible and the row stays",
  "#accordion?seed=7&coach=moves",
  async (page) => {
    await hints(page, "wins").first().waitFor();
    const covered = await page.locator(".piece:has(.tags span)").evaluateAll(
      (cards) =>
        cards.filter((card) => {
          const [suit, tags] = [".suit", ".tags"].map((part) =>
            card.querySelector(part)?.getBoundingClientRect(),
          );
          return !suit || !tags || tags.top < suit.bottom - 1;
        }).length,
    );
    assert.equal(covered, 0);
    const across = () =>
      page.locator(".cards").evaluate((row) => row.style.getPropertyValue("--across"));
    const before = await across();
    await page.locator("#verdict").evaluate((bar) => bar.style.setProperty("height", "11rem"));
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),
    );
    assert.equal(await across(), before);
  },
  PHONE,
);

for (const [width, height] of /** @type {const} */ ([
  [568, 320],
  [667, 375],
])) {
  visit(
    `the whole board is in sight at ${width} by ${height}, even under an error`,
    "#peg?moves=d2-d4+f3-&coach=moves",
    async (page) => {
      const check = async (/** @type {string} */ when) => {
        const board = (await page.locator(".board").boundingBox()) ?? assert.fail();
        assert.ok(board.y >= 0 && board.y + board.height <= height, when);
      };
      await page.locator("#trouble").waitFor();
      await check("the error");
      await play(page, "f3-d3");
      for (const id of ["#hint", "#step"]) {
        await tap(page.locator(id));
        await check(id);
      }
    },
    { viewport: { width, height }, hasTouch: true },
  );
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  visit(
    `axe-core finds nothing serious in the ${colorScheme}`,
    "#peg?coach=moves",
    async (page) => {
      const check = async () => {
        await page.evaluate(axe.source);
        /** @type {axe.AxeResults} */
        const { violations } = await page.evaluate(() => Reflect.get(self, "axe").run());
        const serious = violations.filter(
          ({ impact }) => impact === "serious" || impact === "critical",
        );
        assert.deepEqual(
          serious.flatMap(({ id, nodes }) =>
            nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
          ),
          [],
        );
      };
      await play(page, "d2-d4");
      await hints(page, "wins").first().waitFor();
      await check();
      await page.locator("#goals").selectOption("c3");
      await says(page, "could only end");
      await check();
      for (const name of ["Paste", "New puzzle", "Set pegs"]) {
        await press(page, name);
        await check();
        await page.keyboard.press("Escape");
      }
      await page.evaluate(() => location.assign("#accordion?seed=7&cards=12&coach=moves"));
      await hints(page, "loses").or(hints(page, "wins")).first().waitFor();
      await check();
    },
    { colorScheme },
  );
}
