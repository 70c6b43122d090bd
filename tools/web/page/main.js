// Puts the page together, and keeps the table and the line of moves up to date.

/** @import {Move} from "./api.js" */
/** @import {Change} from "./session.js" */
import { parse, remember } from "./address.js";
import { ask } from "./api.js";
import { Board } from "./board.js";
import { Cards, readable } from "./cards.js";
import { Chart } from "./chart.js";
import { Coach } from "./coach.js";
import { setUpDeals } from "./deal.js";
import { button, complain, enable, find, html, part, sentence } from "./dom.js";
import { setUpPasting } from "./paste.js";
import { Picker } from "./picker.js";
import { Player } from "./player.js";
import { PuzzleSetup } from "./puzzle.js";
import { Session } from "./session.js";

/**
 * What a table shows.
 * @typedef {object} Scene
 * @property {string[]} pieces
 * @property {Move[]} legal
 * @property {string[] | null | undefined} goal
 * @property {Move} [played] The move that led here from the last scene.
 * @property {Move} [undone] The move that was taken back since the last scene.
 * @property {boolean} [dropped] Whether the player carried the piece there.
 */

/** The game of the address or, if that is no game, a plain one. The address is then left as it is. */
async function firstSession() {
  const { signal } = new AbortController();
  const wanted = parse(location.hash);
  /** @param {typeof wanted} address */
  const open = async (address) => {
    const { kind, game, moves } = address;
    return new Session(address, await ask(kind, "game", { game, moves }, signal));
  };
  try {
    const session = await open(wanted);
    remember(session.address, false);
    return session;
  } catch (error) {
    complainOfAddress(error);
    const unplayed = { ...wanted, moves: [], at: 0 };
    return open(unplayed).catch(() => open({ ...unplayed, game: {} }));
  }
}

/** @param {unknown} error */
function complainOfAddress(error) {
  complain(`cannot open this address: ${error instanceof Error ? error.message : error}`);
}

const session = await firstSession();
const timeline = find("timeline", HTMLInputElement);
const picker = new Picker(part("table"), (move) => session.play(move));
/** @type {Board | Cards} */
let table = new Cards();
/** How many moves had been played in the last scene. */
let shown = session.at;

function rules() {
  const { kind, game } = session;
  if (kind === "accordion") {
    return "Put a pile on the one 1 or 3 places to its left, if suit or rank match. One pile wins.";
  }
  const [only, ...more] = game.goal ?? [];
  const goal = more.length > 0 ? "a peg in each ring" : `one peg${only ? `, at ${only}` : ""}`;
  return `Jump a peg over its neighbour to take it. Finish with ${goal}.`;
}

function setTable() {
  const { kind, game } = session;
  table = kind === "peg" ? new Board(game) : new Cards();
  part("table").replaceChildren(table.element);
  const notes = game.notes.map((note) => html("em", "", ...sentence(note)));
  part("rules").replaceChildren(rules(), ...notes);
  document.body.dataset.kind = kind;
  document.title = `${kind === "peg" ? "Peg solitaire" : "Accordion"} · lastpeg`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.id === `to-${kind}` ? "page" : null;
  }
}

/** @param {Scene} scene */
function draw(scene) {
  const hadFocus = part("table").contains(document.activeElement);
  table.draw(scene);
  picker.reset(scene.legal, hadFocus);
}

function drawLine() {
  const { game, at } = session;
  const hadFocus = part("line").contains(document.activeElement);
  const moves = game.moves.map((move, index) => {
    const item = html("button", index < at ? "" : "ahead", readable(move));
    if (index + 1 === at) item.ariaCurrent = "step";
    item.onclick = () => session.go(index + 1);
    return item;
  });
  part("line").replaceChildren(...moves.map((item) => html("li", "", item)));
  if (hadFocus) moves[at - 1]?.focus();
  part("record").hidden = moves.length === 0;
  timeline.max = `${moves.length}`;
  timeline.value = `${at}`;
  enable(button("restart"), at > 0);
  enable(button("undo"), at > 0);
  enable(button("redo"), at < moves.length);
}

/** @param {Change} change */
function update(change) {
  const { game, state, at } = session;
  if (change === "game") setTable();
  const step = change === "game" ? 0 : at - shown;
  shown = at;
  picker.onTouch = undefined;
  draw({
    pieces: state.pieces,
    legal: state.won ? [] : state.legal,
    goal: game.goal,
    played: step === 1 ? session.move(at - 1) : undefined,
    undone: step === -1 ? session.move(at) : undefined,
    dropped: picker.dropped,
  });
  part("table").classList.toggle("won", state.won);
  drawLine();
  find(`to-${session.kind}`, HTMLAnchorElement).href = session.link;
}

session.listen(update);
const coach = new Coach(session, picker, (hints) => table.mark(hints));
const player = new Player(session);
new Chart(session);
new PuzzleSetup(session, {
  take(onTouch) {
    player.stop();
    coach.hush();
    picker.onTouch = onTouch;
  },
  show: (pieces, goal) => draw({ pieces, goal, legal: [] }),
});
setUpDeals(session);
setUpPasting(session);

button("restart").addEventListener("click", () => session.go(0));
button("undo").addEventListener("click", () => session.go(session.at - 1));
button("redo").addEventListener("click", () => session.go(session.at + 1));
timeline.addEventListener("input", () => session.go(timeline.valueAsNumber));
addEventListener("hashchange", () => session.open(parse(location.hash), complainOfAddress, false));
addEventListener("keydown", (event) => {
  const isTyping = document.activeElement?.matches("dialog *, select, #deal input");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || part("controls").inert) return;
  for (const control of part("controls").querySelectorAll("button")) {
    if (control.ariaKeyShortcuts === event.key.toUpperCase()) control.click();
  }
});

document.querySelector("main")?.removeAttribute("hidden");
session.announce("game");
