// Choosing a peg puzzle: from the menus, or by setting pegs by hand.

/** @import {Hole} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Choice} from "./dom.js" */
/** @import {Table} from "./table.js" */
import { button, capitalised, counted, find, offer, onSingleClick, part } from "./dom.js";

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
  #boards = find("boards", HTMLSelectElement);
  #jumps = find("jumps", HTMLSelectElement);
  #starts = find("starts", HTMLSelectElement);
  #goals = find("goals", HTMLSelectElement);

  /**
   * @param {Session} session
   * @param {Table} table
   */
  constructor(session, table) {
    this.#session = session;
    session.listen(() => session.kind === "peg" && this.#offer());
    session.listen(() => this.#showEditing(session.pegsBeingSet !== undefined));
    this.#boards.addEventListener("change", () => session.begin({ board: this.#boards.value }));
    this.#jumps.addEventListener("change", () => session.amend({ lattice: this.#jumps.value }));
    this.#starts.addEventListener("change", () => {
      const { value } = this.#starts;
      const isHole = this.#starts.selectedOptions[0]?.textContent === `${value} empty`;
      session.begin({ ...withoutStart(session), [isHole ? "vacate" : "start"]: value });
    });
    this.#goals.addEventListener("change", () => {
      if (session.pegsBeingSet) session.change({ aim: this.#goals.value });
      else session.amend({ goal: this.#goals.value });
    });
    /** @param {(name: string) => boolean} hasPeg */
    const setPegs = (hasPeg) =>
      session.change({ pegs: this.#holes.map((name) => (hasPeg(name) ? "x" : ".")).join("") });
    /** @param {string} name */
    const isSet = (name) => session.pegsBeingSet?.includes(name) ?? false;
    table.picker.onTouch = (hole) => setPegs((name) => isSet(name) !== (name === hole));
    onSingleClick(button("edit"), () => {
      setPegs((name) => session.state.pieces.includes(name));
      button("fill").focus();
    });
    button("fill").addEventListener("click", () => setPegs(() => true));
    button("clear").addEventListener("click", () => setPegs(() => false));
    onSingleClick(button("cancel-edit"), () => session.change({ pegs: undefined, aim: undefined }));
    button("finish-edit").addEventListener("click", () => {
      const start = grid(session.game.holes ?? [], isSet);
      session.begin({ ...withoutStart(session), start, goal: this.#goals.value }, { copied: "1" });
    });
  }

  get #holes() {
    return (this.#session.game.holes ?? []).map(({ name }) => name);
  }

  #offer() {
    const { game, goal, free, lattice = "", boards = [], patterns = [] } = this.#session.game;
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
    if (goal && (goal.length > 1 || free))
      goals.push([`${game.goal}`, counted(goal.length, "ring")]);
    offer(this.#goals, goals, this.#session.address.aim ?? `${game.goal}`, {
      "The last peg in": this.#holes.map((name) => [name, `Hole ${name}`]),
    });
  }

  /** @param {boolean} isEditing */
  #showEditing(isEditing) {
    const hadFocus = document.activeElement?.matches("[data-editing]");
    part("puzzle").classList.toggle("editing", isEditing);
    part("panels").inert = part("controls").inert = isEditing;
    if (hadFocus && !isEditing) button("edit").focus();
  }
}
