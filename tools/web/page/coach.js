// The coach: its verdict, its marks on the legal moves, its hints and its way back.

/** @import {Answers, Hint, Move, Progress} from "./api.js" */
/** @import {Picker} from "./picker.js" */
/** @import {Session} from "./session.js" */
import { levelNamed } from "./address.js";
import { ask, Latest } from "./api.js";
import { readable } from "./cards.js";
import { button, counted, enable, find, html, part, sentence } from "./dom.js";

const SIGNS = { plain: "", thinking: "…", winnable: "✓", won: "★", lost: "✗", unknown: "?" };

/**
 * @param {keyof typeof SIGNS} mood
 * @param {string} headline
 * @param {(Node | string)[]} detail
 */
export function say(mood, headline, ...detail) {
  part("verdict").dataset.mood = mood;
  part("verdict").ariaBusy = null;
  part("sign").textContent = SIGNS[mood];
  part("headline").textContent = headline;
  part("detail").replaceChildren(...detail);
  part("go-back").hidden = true;
  part("progress").hidden = mood !== "thinking";
}

/** @param {Progress} progress */
function showProgress({ note, done }) {
  const headline = "The coach is working this out. You can play on.";
  const detail = note ? sentence(note) : [];
  // A screen reader would read out every repeat.
  const isNews = part("headline").textContent !== headline || part("progress").title !== `${note}`;
  if (isNews) say("thinking", headline, ...detail);
  const bar = find("progress", HTMLProgressElement);
  bar.title = `${note}`;
  if (done === null) bar.removeAttribute("value");
  else bar.value = done;
}

export class Coach {
  #session;
  #picker;
  #mark;
  #looking = new Latest();
  #answering = new Latest();
  /** @type {Move | undefined} A hint of which only the first half has been given. */
  #begun;

  /**
   * @param {Session} session
   * @param {Picker} picker
   * @param {(hints: (Move & Hint)[]) => void} mark Shows hints on the table.
   */
  constructor(session, picker, mark) {
    this.#session = session;
    this.#picker = picker;
    this.#mark = mark;
    session.listen(() => this.#look());
    part("levels").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) session.setLevel(levelNamed(target.value));
    });
    button("hint").addEventListener("click", () => this.#hint());
    button("go-back").addEventListener("click", () => this.#goBack());
  }

  /** Drops whatever the coach was doing or showing. */
  hush() {
    this.#looking.cancel();
    this.#answering.cancel();
    this.#begun = undefined;
    this.#picker.point([]);
    this.#mark([]);
  }

  /**
   * @template {keyof Answers} Ask
   * @param {Ask} what
   * @param {AbortSignal} signal
   */
  #ask(what, signal) {
    return ask(this.#session.kind, what, this.#session.question, signal, showProgress);
  }

  get #left() {
    const { kind, state } = this.#session;
    return counted(state.pieces.length, kind === "peg" ? "peg" : "pile");
  }

  /** @param {unknown} error */
  #giveUp(error) {
    const { kind, game } = this.#session;
    const isPasted = kind === "peg" && game.game.lattice && `${error}`.includes("board.txt");
    const grid = isPasted
      ? [" with this in board.txt: ", html("code", "", `${game.game.board}`)]
      : [];
    say("unknown", "The coach can’t tell.", ...sentence(error), ...grid);
    this.#list([]);
  }

  #look() {
    const { state, level, at } = this.#session;
    this.hush();
    for (const radio of part("levels").querySelectorAll("input")) {
      radio.checked = radio.value === level;
    }
    const isOver = state.won || state.legal.length === 0;
    enable(button("hint"), !isOver);
    // What was said stays up for the moment that the next answer takes, so that nothing flickers.
    part("verdict").ariaBusy = "true";
    part("hints").inert = true;
    if (isOver || level !== "moves") this.#list([]);
    if (state.won)
      return say("won", "You won!", `${this.#left} left after ${counted(at, "move")}.`);
    if (isOver) return this.#lost("No move is left.", `The game ends with ${this.#left}.`);
    if (level === "off") return say("plain", `${this.#left} left.`);
    this.#looking.run(
      async (signal) => {
        const { solvable, obstacle } = await this.#ask("solvable", signal);
        if (solvable) say("winnable", "This can still be won.", `${this.#left} left.`);
        else this.#lost(this.#lostWords, ...sentence(obstacle ?? `${this.#left} left`));
        if (level !== "moves") return;
        if (solvable) return this.#markMoves(signal);
        this.#list(state.legal.map(({ move }) => ({ move, solvable, solutions: null })));
      },
      (error) => this.#giveUp(error),
    );
  }

  /**
   * The verdict stays up, however long this takes and even if it fails.
   * @param {AbortSignal} signal
   */
  async #markMoves(signal) {
    const { kind, question } = this.#session;
    /** @param {(Node | string)[]} words */
    const explain = (words) => part("hints").replaceChildren(html("li", "", ...words));
    try {
      const { hints } = await ask(kind, "hints", question, signal, () => explain(["Working…"]));
      this.#list(hints);
    } catch (error) {
      signal.throwIfAborted();
      explain(sentence(error));
      part("hints").inert = false;
    }
  }

  get #lostWords() {
    return this.#session.at === 0 ? "This can’t be won." : "This can no longer be won.";
  }

  /**
   * @param {string} headline
   * @param {(Node | string)[]} detail
   */
  #lost(headline, ...detail) {
    say("lost", headline, ...detail);
    part("go-back").hidden = this.#session.at === 0;
  }

  /** @param {Hint[]} hints */
  #list(hints) {
    const session = this.#session;
    const marked = hints.flatMap((hint) => {
      const move = session.state.legal.find(({ move }) => move === hint.move);
      return move ? { ...move, ...hint } : [];
    });
    this.#mark(marked);
    /** @param {Hint} hint */
    const merit = (hint) => Number(hint.solutions ?? hint.solvable);
    const most = Math.max(1, ...marked.map(merit));
    const rows = marked
      .toSorted((a, b) => merit(b) - merit(a))
      .map((hint) => {
        const { solvable, solutions, from, to } = hint;
        const wins = solutions === null ? "wins" : counted(solutions, "way");
        const [style, sign, words] =
          solvable === null
            ? ["", "?", "unknown"]
            : solvable
              ? ["wins", "✓", wins]
              : ["loses", "✗", "loses"];
        const cells = [sign, readable(hint.move), words].map((text) => html("span", "", text));
        const row = html("button", style, ...cells);
        row.dataset.move = hint.move;
        if (solutions !== null) row.style.setProperty("--share", `${(100 * merit(hint)) / most}%`);
        row.onclick = () => session.play(hint.move);
        row.onpointerenter = row.onfocus = () => this.#picker.point([from, to]);
        row.onpointerleave = row.onblur = () => this.#picker.point([]);
        return html("li", "", row);
      });
    part("hints").replaceChildren(...rows);
    part("hints").inert = false;
  }

  /** The first press names only the piece to move, and the second says where it goes. */
  #hint() {
    const { state } = this.#session;
    if (state.won || state.legal.length === 0) return;
    if (this.#begun) {
      const { move, from, to } = this.#begun;
      this.#picker.choose(from);
      this.#picker.point([to]);
      return say("winnable", `Play ${readable(move)}.`, "It keeps the game winnable.");
    }
    this.#answering.run(
      async (signal) => {
        const { solvable } = await this.#ask("solvable", signal);
        if (!solvable) return this.#lost("No move wins from here.", `${this.#left} left.`);
        const { moves } = await this.#ask("solution", signal);
        this.#begun = state.legal.find(({ move }) => move === moves[0]);
        const from = this.#begun?.from ?? "";
        this.#picker.point([from]);
        const piece = this.#session.kind === "peg" ? `peg at ${from}` : "marked pile";
        say("winnable", `Look at the ${piece}.`, "Ask again to see where it goes.");
      },
      (error) => this.#giveUp(error),
    );
  }

  #goBack() {
    this.#answering.run(
      async (signal) => {
        const { after } = await this.#ask("last-winnable", signal);
        if (after === null) return say("lost", "This could not be won even from the start.");
        this.#session.go(after);
        button("hint").focus();
      },
      (error) => this.#giveUp(error),
    );
  }
}
