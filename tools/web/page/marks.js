// The list of legal moves, and their marks on the table.

/** @import {Mark} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */
import { ask } from "./api.js";
import { readable } from "./cards.js";
import { counted, html, onSingleClick, part, sentence } from "./dom.js";
import { LINGER } from "./verdict.js";

/**
 * A row's class, sign and words.
 * @param {Mark | undefined} mark Undefined while it is being worked out.
 * @returns {[string, string, string]}
 */
function spelt(mark) {
  if (!mark) return ["pending", "…", "thinking"];
  if (mark.solvable === null) return ["unknown", "?", "can’t tell"];
  if (!mark.solvable) return ["loses", "✗", "loses"];
  return ["wins", "✓", mark.solutions === null ? "wins" : counted(mark.solutions, "way")];
}

export class Marks {
  #session;
  #table;
  /** @type {Map<string, HTMLElement>} The rows of this position, which stay put as marks come. */
  #rows = new Map();
  #lingering = 0;

  /**
   * @param {Session} session
   * @param {Table} table
   */
  constructor(session, table) {
    this.#session = session;
    this.#table = table;
  }

  /** The list stays up for the moment that the next one takes, so that nothing flickers. */
  outdate() {
    this.#rows.clear();
    this.#table.mark([]);
    part("hints").inert = true;
    part("hints-trouble").replaceChildren();
    clearTimeout(this.#lingering);
    this.#lingering = window.setTimeout(() => this.#show([]), LINGER);
  }

  clear() {
    this.outdate();
    clearTimeout(this.#lingering);
    part("hints").replaceChildren();
  }

  /**
   * Marks every move alike.
   * @param {false | null} solvable
   */
  showAll(solvable) {
    this.#show(this.#alike(solvable));
  }

  /**
   * Shows each mark as the coach finds it.
   * @param {AbortSignal} signal
   */
  async find(signal) {
    const { kind, question } = this.#session;
    /** @type {Mark[]} */
    let found = [];
    try {
      const { hints } = await ask(kind, "marks", question, signal, ({ hints, note }) => {
        found = hints;
        this.#show(found);
        part("hints-trouble").replaceChildren(...(note ? sentence(note) : []));
      });
      part("hints-trouble").replaceChildren();
      found = hints;
      this.#show(found);
      if (kind !== "peg" || found.every(({ solutions }) => solutions !== null)) return;
      // The counts were not at hand. If the puzzle's table is small, they are worth waiting for.
      const { layers } = await ask(kind, "layers-at-hand", { ...question, moves: [] }, signal);
      if (layers.length > 0) this.#show((await ask(kind, "hints", question, signal)).hints);
    } catch (error) {
      signal.throwIfAborted();
      this.#show([...found, ...this.#alike(null)]);
      part("hints-trouble").replaceChildren(...sentence(error));
    }
  }

  /** @param {false | null} solvable */
  #alike(solvable) {
    return this.#session.state.legal.map(({ move }) => ({ move, solvable, solutions: null }));
  }

  /** @param {Mark[]} marks */
  #show(marks) {
    clearTimeout(this.#lingering);
    const moves = this.#session.state.legal.map((move) => {
      const mark = marks.find((mark) => mark.move === move.move);
      return { ...move, mark, ways: Number(mark?.solutions ?? 0) };
    });
    this.#table.mark(moves.flatMap(({ mark, ...move }) => (mark ? { ...move, ...mark } : [])));
    const most = Math.max(1, ...moves.map(({ ways }) => ways));
    const isNew = this.#rows.size === 0;
    const rows = moves
      .toSorted((a, b) => b.ways - a.ways)
      .map(({ move, from, to, mark, ways }) => {
        const row = this.#rows.get(move) ?? this.#row(move, [from, to]);
        const [style, sign, words] = spelt(mark);
        row.className = style;
        const name = readable(move, this.#session.game);
        row.replaceChildren(...[sign, name, words].map((text) => html("span", "", text)));
        row.style.setProperty("--share", `${(100 * ways) / most}%`);
        return row;
      });
    if (isNew || most > 1) part("hints").replaceChildren(...rows.map((row) => html("li", "", row)));
    part("hints").inert = false;
  }

  /**
   * @param {string} move
   * @param {string[]} ends
   */
  #row(move, ends) {
    const row = html("button", "");
    row.dataset.move = move;
    onSingleClick(row, () =>
      this.#session.inTurn(() => this.#rows.get(move) === row && this.#session.play(move)),
    );
    row.onpointerenter = row.onfocus = () => this.#table.picker.preview(ends);
    row.onpointerleave = row.onblur = () => this.#table.picker.preview([]);
    this.#rows.set(move, row);
    return row;
  }
}
