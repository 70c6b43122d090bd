// Choosing a peg puzzle: from the menus, or by setting pegs by hand.

/** @import {Hole} from "./api.js" */
/** @import {Session} from "./session.js" */
import { say } from "./coach.js";
import { button, capitalised, complain, counted, find, offer, part } from "./dom.js";

/**
 * Pegs as a grid, which the engine reads.
 * @param {Hole[]} holes
 * @param {(name: string) => boolean} hasPeg
 */
function grid(holes, hasPeg) {
  /** @type {string[][]} */
  const rows = [];
  for (const { name, column, row } of holes) {
    rows[row] ??= [];
    rows[row][column] = hasPeg(name) ? "x" : ".";
  }
  const width = Math.max(...holes.map(({ column }) => column)) + 1;
  /** @param {string[] | undefined} cells */
  const line = (cells) => Array.from({ length: width }, (_, at) => cells?.[at] ?? "_").join("");
  return Array.from(rows, line).join("/");
}

/**
 * The fields of a game that name its board.
 * @param {Session} session
 */
export function boardOf(session) {
  const { start: _start, goal: _goal, ...board } = session.game.game;
  return board;
}

/**
 * @typedef {object} Bench What the editor needs of the table.
 * @property {(onTouch: (hole: string) => void) => void} take Stops play and takes the clicks.
 * @property {(pegs: string[], goal: string[] | null) => void} show
 */

export class PuzzleSetup {
  #session;
  #bench;
  #boards = find("boards", HTMLSelectElement);
  #starts = find("starts", HTMLSelectElement);
  #goals = find("goals", HTMLSelectElement);
  /** @type {Set<string>} */
  #pegs = new Set();

  /**
   * @param {Session} session
   * @param {Bench} bench
   */
  constructor(session, bench) {
    this.#session = session;
    this.#bench = bench;
    session.listen((change) => {
      this.#setEditing(false);
      if (change === "game" && session.kind === "peg") this.#offer();
    });
    this.#boards.addEventListener("change", () => session.begin({ board: this.#boards.value }));
    this.#starts.addEventListener("change", () => {
      const start = this.#starts.value;
      session.begin(start ? { ...boardOf(session), start } : boardOf(session));
    });
    this.#goals.addEventListener("change", () => this.#edit(this.#pegs));
    button("edit").addEventListener("click", () => this.#begin());
    button("fill").addEventListener("click", () => this.#edit(this.#holes.map(({ name }) => name)));
    button("clear").addEventListener("click", () => this.#edit([]));
    button("cancel-edit").addEventListener("click", () => {
      complain();
      session.announce("player");
    });
    button("finish-edit").addEventListener("click", () => {
      const start = grid(this.#holes, (name) => this.#pegs.has(name));
      session.begin({ ...boardOf(session), start, goal: this.#goals.value });
    });
  }

  get #holes() {
    return this.#session.game.holes ?? [];
  }

  #offer() {
    const { game, boards = [], patterns = [] } = this.#session.game;
    /** @type {[string, string][]} */
    const named = boards.map((name) => [name, capitalised(name.replace(/\d+/, " $&"))]);
    if (game.lattice) named.push([`${game.board}`, "Pasted"]);
    offer(this.#boards, named, `${game.board}`);

    const { pieces } = this.#session.stateAfter(0);
    const [empty, ...others] = this.#holes.filter(({ name }) => !pieces.includes(name));
    const own =
      empty && others.length === 0 ? `${empty.name} empty` : counted(pieces.length, "peg");
    /** @type {[string, string][]} */
    const starts = patterns.map(({ name, start }) => [start, capitalised(name)]);
    if (!starts.some(([start]) => start === game.start)) starts.unshift([`${game.start}`, own]);
    if (!game.lattice) starts.push(["", "The board’s own"]);
    offer(this.#starts, starts, `${game.start}`);
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    const hadFocus = part("editor").contains(document.activeElement);
    part("editor").hidden = !isEditing;
    part("puzzle").hidden = isEditing;
    part("panels").inert = part("controls").inert = isEditing;
    if (hadFocus) button("edit").focus();
  }

  #begin() {
    const { game, state } = this.#session;
    /** @type {[string, string][]} */
    const goals = this.#holes.map(({ name }) => [name, `One peg at ${name}`]);
    if (game.goal && game.goal.length > 1) goals.push([`${game.game.goal}`, "As it is"]);
    offer(this.#goals, [["any", "One peg anywhere"], ...goals], `${game.game.goal}`);
    this.#setEditing(true);
    this.#goals.focus();
    this.#bench.take((hole) => {
      if (!this.#pegs.delete(hole)) this.#pegs.add(hole);
      this.#edit(this.#pegs);
    });
    this.#edit(state.pieces);
  }

  /** @param {Iterable<string>} pegs */
  #edit(pegs) {
    this.#pegs = new Set(pegs);
    const { game } = this.#session;
    const goal = this.#goals.value;
    this.#bench.show([...this.#pegs], goal === game.game.goal ? (game.goal ?? null) : [goal]);
    say(
      "plain",
      "Click a hole to put a peg in or take it out.",
      `${counted(this.#pegs.size, "peg")}.`,
    );
  }
}
