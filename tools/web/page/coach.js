// The coach: its verdict and the reason for it, its hints, its way back and its review.

/** @import {Answers, Move, Reason} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */
import { levelNamed } from "./address.js";
import { ask, Latest } from "./api.js";
import { readable } from "./cards.js";
import { button, counted, enable, html, onSingleClick, part, sentence } from "./dom.js";
import { Marks } from "./marks.js";
import { say, showProgress } from "./verdict.js";

/** @param {string[]} names */
const anyOf = (names) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);

export class Coach {
  #session;
  #table;
  #marks;
  #looking = new Latest();
  #answering = new Latest();
  /** @type {Move | undefined} A hint of which only the first half has been given. */
  #begun;
  /** @type {boolean | undefined} Whether this game could be won from its start, once known. */
  #startWins;

  /**
   * @param {Session} session
   * @param {Table} table
   */
  constructor(session, table) {
    this.#session = session;
    this.#table = table;
    this.#marks = new Marks(session, table);
    session.listen((change) => {
      if (change === "game") this.#startWins = undefined;
      this.#look();
    });
    part("levels").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement) session.setLevel(levelNamed(target.value));
    });
    button("hint").addEventListener("click", () => this.#hint());
    onSingleClick(button("go-back"), () => this.#goBack());
    onSingleClick(button("review"), () => this.#review());
    onSingleClick(button("aim-anywhere"), () => session.aimAt("any"));
  }

  /** Drops whatever the coach was doing or showing. */
  hush() {
    this.#looking.cancel();
    this.#answering.cancel();
    this.#begun = undefined;
    this.#table.picker.point([]);
    this.#table.label({});
    this.#marks.outdate();
  }

  /**
   * @template {keyof Answers} Ask
   * @param {Ask} what
   * @param {AbortSignal} signal
   */
  #ask(what, signal) {
    return ask(this.#session.kind, what, this.#session.question, signal, showProgress);
  }

  /** @param {AbortSignal} signal */
  async #isWinnable(signal) {
    const { solvable } = await this.#ask("solvable", signal);
    if (solvable || this.#session.at === 0) this.#startWins = solvable;
    return solvable;
  }

  get #left() {
    const { kind, state } = this.#session;
    const stock = state.stock ? ` and ${counted(state.stock, "card")}` : "";
    return counted(state.pieces.length, kind === "peg" ? "peg" : "pile") + stock;
  }

  /** @param {unknown} error */
  #giveUp(error) {
    say("unknown", "The coach can’t tell.", ...sentence(error));
  }

  #look() {
    const { state, level, at, isOver, isEngines } = this.#session;
    this.hush();
    for (const radio of part("levels").querySelectorAll("input")) {
      radio.checked = radio.value === level;
    }
    enable(button("hint"), !isOver);
    // What was said stays up for the moment that the next answer takes, so that nothing flickers.
    part("verdict").ariaBusy = "true";
    const hasMarks = level === "moves" && !isOver;
    if (!hasMarks) this.#marks.clear();
    if (state.won) {
      const headline = isEngines ? "The engine won." : "You won!";
      return say("won", headline, `${this.#left} left after ${counted(at, "move")}.`);
    }
    if (level === "off" && !isOver) return say("plain", `${this.#left} left.`);
    this.#looking.run(
      async (signal) => {
        if (isOver) return this.#lost(signal, "No move is left.");
        if (await this.#isWinnable(signal)) {
          say("winnable", "This can still be won.", `${this.#left} left.`);
          return hasMarks ? this.#marks.find(signal) : undefined;
        }
        if (hasMarks) this.#marks.showAll(false);
        await this.#lost(signal);
      },
      (error) => {
        this.#giveUp(error);
        if (hasMarks) this.#marks.showAll(null);
      },
    );
  }

  /**
   * Says at once that the game is lost, and then why, and whether there is a way back. The verdict
   * stands even if the rest can't be had.
   * @param {AbortSignal} signal
   * @param {string} [headline]
   */
  async #lost(signal, headline) {
    const { kind, question, at, isOver, isCopied } = this.#session;
    /** @type {Reason | null} */
    let reason = null;
    let miscopied = "";
    const tell = () => {
      if (signal.aborted) return;
      const wasWinnable = at > 0 && this.#startWins === true;
      const wasHopeless = at > 0 && this.#startWins === false;
      const plain = wasWinnable ? "This can no longer be won." : "This can’t be won.";
      const left = isOver ? `the game ends with ${this.#left}` : `${this.#left} left`;
      const never = wasHopeless ? " It could not be won from the start either." : "";
      const words = sentence(reason?.words ?? left);
      say("lost", headline ?? plain, miscopied, ...words, never, ...folded(reason?.counts ?? []));
      part("hindsight").hidden = !wasWinnable;
      part("aim-anywhere").hidden = !reason?.finishes?.length;
      this.#table.label({ ...reason?.weights, ...reason?.colours });
    };
    const findReason = async () => {
      ({ reason } = await ask(kind, "reason", question, signal));
      // The count of what is left says more than that a search was made.
      if (reason?.kind === "search") reason = null;
      tell();
    };
    const findNear = async () => {
      const { words } = await ask(kind, "near", question, signal);
      miscopied = words ? `${words} ` : "";
      tell();
    };
    const judgeStart = async () => {
      this.#startWins = (await ask(kind, "solvable", { ...question, moves: [] }, signal)).solvable;
      tell();
    };
    tell();
    await Promise.allSettled([
      isCopied && at === 0 && findNear(),
      isOver || findReason(),
      at === 0 || this.#startWins !== undefined || judgeStart(),
    ]);
  }

  /** The first press names only the piece to move, and the second says where it goes. */
  #hint() {
    const { state, kind, isOver } = this.#session;
    if (isOver) return;
    this.#table.reveal();
    if (this.#begun) {
      this.#table.picker.suggest(this.#begun);
      const { move } = this.#begun;
      const advice =
        move === "deal" ? "Deal a card." : `Play ${readable(move, this.#session.game)}.`;
      return say("winnable", advice, "It keeps the game winnable.");
    }
    this.#answering.run(
      async (signal) => {
        if (!(await this.#isWinnable(signal))) return this.#lost(signal, "No move wins from here.");
        const { moves } = await this.#ask("solution", signal);
        this.#begun = state.legal.find(({ move }) => move === moves[0]);
        const from = this.#begun?.from ?? "";
        this.#table.picker.point([from]);
        const piece = kind === "peg" ? `peg at ${from}` : "marked pile";
        say("winnable", `Look at the ${piece}.`, "Ask again to see where it goes.");
      },
      (error) => this.#giveUp(error),
    );
  }

  /** Goes back to the move that threw the win away, and shows what would have kept it. */
  #review() {
    const session = this.#session;
    this.#answering.run(
      async (signal) => {
        const { mistake, lost_between } = await this.#ask("review", signal);
        if (lost_between) {
          const [first, last] = lost_between;
          const range = `One of moves ${first} to ${last ?? session.at} threw the win away.`;
          return say("review", range, "Which of them is undecided.");
        }
        if (!mistake) return;
        session.go(mistake.after);
        // The coach's usual words about this position would replace the review's.
        this.#looking.cancel();
        const { game, state, level } = session;
        const [instead, undecided] = [mistake.instead, mistake.undecided].map((moves) =>
          anyOf(moves.map((move) => readable(move, game))),
        );
        const headline = `Move ${mistake.after + 1}, ${readable(mistake.move, game)}, threw the win away.`;
        const kept = instead ? `${instead} would have kept it.` : "It was won before.";
        const doubt = undecided && ` Whether ${undecided} would have is undecided.`;
        say("review", headline, kept + doubt);
        this.#table.reveal();
        button("hint").focus();
        if (level === "moves")
          return this.#looking.run(
            (own) => this.#marks.find(own),
            () => {},
          );
        const judged = state.legal.filter(({ move }) =>
          [mistake.move, ...mistake.instead].includes(move),
        );
        this.#table.mark(
          judged.map((open) => ({
            ...open,
            solvable: open.move !== mistake.move,
            solutions: null,
          })),
        );
      },
      (error) => this.#giveUp(error),
    );
  }

  #goBack() {
    this.#answering.run(
      async (signal) => {
        const { after } = await this.#ask("last-winnable", signal);
        this.#session.go(after ?? 0);
        button("hint").focus();
      },
      (error) => this.#giveUp(error),
    );
  }
}

/**
 * The counts of a proof by colours, which would fill a small screen if they were shown unasked.
 * @param {string[]} counts
 */
function folded(counts) {
  const details = html("details", "counts", counts.join(" "));
  details.prepend(html("summary", "", "Why?"));
  return counts.length > 0 ? [" ", details] : [];
}
