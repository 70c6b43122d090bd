// Choosing a peg puzzle: from the menus, or by setting pegs by hand.

/** @import {Hole} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Choice} from "./dom.js" */
/** @import {Table} from "./table.js" */
import { button, capitalised, complain, counted, find, offer, onSingleClick, part } from "./dom.js";
import { say } from "./verdict.js";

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
 * The fields of a game that stay when its start changes: the board and the goal.
 * @param {Session} session
 */
export function withoutStart(session) {
  const { start: _, ...rest } = session.game.game;
  return rest;
}

export class PuzzleSetup {
  #session;
  #table;
  #boards = find("boards", HTMLSelectElement);
  #jumps = find("jumps", HTMLSelectElement);
  #starts = find("starts", HTMLSelectElement);
  #goals = find("goals", HTMLSelectElement);
  /** @type {Set<string> | undefined} The pegs, while they are being set by hand. */
  #pegs;

  /**
   * @param {Session} session
   * @param {Table} table
   * @param {() => void} stopPlay
   */
  constructor(session, table, stopPlay) {
    this.#session = session;
    this.#table = table;
    session.listen((change) => {
      const isStale = change === "game" || this.#pegs !== undefined;
      this.#setEditing(false);
      if (isStale && session.kind === "peg") this.#offer();
    });
    /** @param {unknown} error The menus go back to the game that is still on the table. */
    const refuse = (error) => {
      complain(error);
      this.#offer();
    };
    this.#boards.addEventListener("change", () => {
      session.begin({ board: this.#boards.value }, refuse);
    });
    this.#jumps.addEventListener("change", () => {
      session.begin({ ...session.game.game, lattice: this.#jumps.value }, refuse);
    });
    this.#starts.addEventListener("change", () => {
      const { value } = this.#starts;
      const isHole = this.#starts.selectedOptions[0]?.textContent === `${value} empty`;
      const field = isHole ? "vacate" : "start";
      session.begin({ ...withoutStart(session), [field]: value }, refuse);
    });
    this.#goals.addEventListener("change", () => {
      if (this.#pegs) this.#edit(this.#pegs);
      else session.aimAt(this.#goals.value, refuse);
    });
    onSingleClick(button("edit"), () => {
      stopPlay();
      this.#begin();
    });
    button("fill").addEventListener("click", () => this.#edit(this.#holes));
    button("clear").addEventListener("click", () => this.#edit([]));
    onSingleClick(button("cancel-edit"), () => {
      complain();
      session.announce("player");
    });
    button("finish-edit").addEventListener("click", () => {
      const start = grid(session.game.holes ?? [], (name) => this.#pegs?.has(name) ?? false);
      session.beginCopied({ ...withoutStart(session), start, goal: this.#goals.value });
    });
  }

  get #holes() {
    return (this.#session.game.holes ?? []).map(({ name }) => name);
  }

  #offer() {
    const { game, goal, lattice = "", boards = [], patterns = [] } = this.#session.game;
    this.#jumps.value = lattice;
    part("jumps-field").hidden = this.#jumps.value === "";
    /** @type {Choice[]} */
    const named = boards.map((name) => [
      name,
      capitalised(name.replace(/(?<=[a-z]{2})\d+/, " $&")),
    ]);
    if (!boards.includes(`${game.board}`)) named.push([`${game.board}`, "Pasted"]);
    offer(this.#boards, named, `${game.board}`);

    const { pieces } = this.#session.stateAfter(0);
    const [empty, ...others] = this.#holes.filter((name) => !pieces.includes(name));
    const start = empty && others.length === 0 ? empty : `${game.start}`;
    const isListed = start === empty || patterns.some((pattern) => pattern.start === start);
    offer(this.#starts, isListed ? [] : [[start, counted(pieces.length, "peg")]], start, {
      Patterns: patterns.map(({ name, start }) => [start, capitalised(name)]),
      "One empty hole": this.#holes.map((name) => [name, `${name} empty`]),
    });

    /** @type {Choice[]} */
    const goals = [["any", "Any hole"]];
    if (goal && goal.length > 1) goals.push([`${game.goal}`, counted(goal.length, "ring")]);
    offer(this.#goals, goals, `${game.goal}`, {
      "The last peg in": this.#holes.map((name) => [name, `Hole ${name}`]),
    });
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    const hadFocus = document.activeElement?.matches("[data-editing]");
    if (!isEditing) this.#pegs = undefined;
    part("puzzle").classList.toggle("editing", isEditing);
    part("panels").inert = part("controls").inert = isEditing;
    if (hadFocus) button("edit").focus();
  }

  #begin() {
    this.#setEditing(true);
    button("fill").focus();
    this.#table.picker.onTouch = (hole) => {
      const pegs = new Set(this.#pegs);
      if (!pegs.delete(hole)) pegs.add(hole);
      this.#edit(pegs);
    };
    this.#edit(this.#session.state.pieces);
  }

  /** @param {Iterable<string>} pegs */
  #edit(pegs) {
    this.#pegs = new Set(pegs);
    const { value } = this.#goals;
    const own = value === "any" ? null : this.#session.game.goal;
    const goal = this.#holes.includes(value) ? [value] : own;
    this.#table.draw({ pieces: [...this.#pegs], goal, legal: [] });
    say(
      "plain",
      "Click a hole to put a peg in or take it out.",
      `${counted(this.#pegs.size, "peg")}.`,
    );
  }
}
