// Puts the page together.

import { parse } from "./address.js";
import { Chart } from "./chart.js";
import { Coach } from "./coach.js";
import { setUpDeals } from "./deal.js";
import { complain, part } from "./dom.js";
import { setUpLevels } from "./levels.js";
import { setUpLine } from "./line.js";
import { setUpPasting } from "./paste.js";
import { Player } from "./player.js";
import { PuzzleSetup } from "./puzzle.js";
import { Session } from "./session.js";
import { Table } from "./table.js";
import { setUpTabs } from "./tabs.js";

/** @param {string} tag */
const reveal = (tag) => document.querySelector(tag)?.removeAttribute("hidden");

// A frame with the header alone would hold up a quick load, but a slow one is not to be blank.
setTimeout(reveal, 250, "header");

/** If one game's engine fails, the other can still be opened, and the same one tried again. */
async function firstSession() {
  for (let { hash } = location; ; ) {
    try {
      return await Session.first(parse(hash));
    } catch (error) {
      complain(error);
      part("loading").hidden = true;
      hash = await new Promise((resolve) => {
        for (const link of document.querySelectorAll("a")) {
          link.addEventListener("click", () => resolve(link.hash), { once: true });
        }
      });
    }
  }
}

const session = await firstSession();
const table = new Table(session);
new Coach(session, table);
new Player(session, table);
new Chart(session);
new PuzzleSetup(session, table);
setUpLine(session);
setUpTabs(session);
setUpDeals(session);
setUpPasting(session);
setUpLevels(session);

addEventListener("hashchange", () => session.visit(parse(location.hash), false));
addEventListener("keydown", (event) => {
  const isTyping = document.activeElement?.matches("dialog *, #deal input");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || part("controls").inert) return;
  for (const control of part("controls").querySelectorAll("button")) {
    if (control.ariaKeyShortcuts !== event.key.toUpperCase()) continue;
    // A menu in focus would take the letter for a choice.
    event.preventDefault();
    control.click();
  }
});

part("loading").hidden = true;
reveal("header");
reveal("main");
session.announce("game");
