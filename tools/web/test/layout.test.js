// Both games in small and low windows.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";
import { IS_FIREFOX } from "./rig.js";
import { press, says, spot, tap, visit } from "./visit.js";

/**
 * The pieces and controls that are covered, out of the window or too narrow for their words.
 * @param {Page} page
 */
async function faults(page) {
  // In Firefox, Playwright scrolls whatever it clicks to the middle of the window.
  if (IS_FIREFOX) await page.evaluate(() => scrollTo(0, 0));
  return page
    .locator(":is(header, .stage) :is(a, button, select, input):visible")
    .evaluateAll((all) => {
      const pen = document.createElement("canvas").getContext("2d");
      /** @param {Element} element */
      const isCut = (element) => {
        if (!pen || !(element instanceof HTMLSelectElement)) return false;
        pen.font = getComputedStyle(element).font;
        // The rest of a menu is its padding and its arrow.
        return (
          pen.measureText(element.selectedOptions[0]?.label ?? "").width > element.clientWidth - 36
        );
      };
      const bad = all.filter((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const seen = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const isCovered = !element.contains(seen) && !element.closest("[inert]");
        const isOutside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        return isCovered || isOutside || isCut(element);
      });
      const overflows = document.documentElement.scrollWidth > document.documentElement.clientWidth;
      return [
        ...bad.map((element) => element.id || element.ariaLabel),
        ...(overflows ? ["page"] : []),
      ];
    });
}

for (const [width, height] of /** @type {const} */ ([
  [320, 640],
  [360, 640],
  [844, 390],
  [1366, 625],
])) {
  const device = { viewport: { width, height }, isMobile: width < 1000, hasTouch: true };
  for (const hash of ["#peg?board=triangle15&coach=moves", "#accordion?seed=7&coach=moves"]) {
    const tapping = async (/** @type {Page} */ page) => {
      await says(page, "can still be won");
      await tap(page.locator("#hint"));
      await says(page, "Ask again");
      assert.deepEqual(await faults(page), []);
      await tap(page.locator(".pointed"));
      await tap(page.locator(".target").first());
      await says(page, /(13|51) p/);
      if (hash.startsWith("#accordion")) return;
      await page.locator("#goals").selectOption("b2");
      await says(page, "from the start");
      assert.deepEqual(await faults(page), []);
      await press(page, "Set pegs");
      assert.deepEqual(await faults(page), []);
    };
    visit(`${hash} is all in sight at ${width} by ${height}`, hash, tapping, device);
  }
}

visit(
  "a triangle's letters are in line with their holes",
  "#peg?board=triangle15",
  async (page) => {
    for (const [row, letter] of [..."abcde"].entries()) {
      const name = await page.locator(".board text", { hasText: letter }).evaluate((text) => {
        const anchor = new DOMPoint(Number(text.getAttribute("x")), Number(text.getAttribute("y")));
        return anchor
          .matrixTransform(/** @type {SVGTextElement} */ (text).getScreenCTM() ?? {})
          .toJSON();
      });
      const hole = (await spot(page, `${letter}${row + 1}`).boundingBox()) ?? assert.fail();
      const [right, up] = [name.x - hole.x - hole.width / 2, hole.y + hole.height / 2 - name.y];
      assert.ok(Math.abs(Math.atan2(up, right) - Math.PI / 3) < 0.08, letter);
      assert.ok(Math.hypot(right, up) < 1.4 * hole.width, letter);
    }
  },
);
