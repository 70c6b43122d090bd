// Puts the page together.

import { parse } from "./address.js";
import { Chart } from "./chart.js";
import { Coach } from "./coach.js";
import { setUpDeals } from "./deal.js";
import { part } from "./dom.js";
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

const session = await Session.first(parse(location.hash));
const table = new Table(session);
const coach = new Coach(session, table);
const player = new Player(session, table);
new Chart(session);
new PuzzleSetup(session, table, () => {
  player.stop();
  coach.hush();
});
setUpLine(session);
setUpTabs(session);
setUpDeals(session);
setUpPasting(session);
setUpLevels(session);

addEventListener("hashchange", () => session.visit(parse(location.hash), false));
addEventListener("keydown", (event) => {
  const isTyping = document.activeElement?.matches("dialog *, select, #deal input");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || part("controls").inert) return;
  for (const control of part("controls").querySelectorAll("button")) {
    if (control.ariaKeyShortcuts === event.key.toUpperCase()) control.click();
  }
});

reveal("header");
reveal("main");
session.announce("game");
