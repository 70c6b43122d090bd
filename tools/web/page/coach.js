// The coach: its verdict and the reason for it, its hints, its way back and its review.

/** @import {Answers, Mistake, Move, Reason} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */
import { levelNamed } from "./address.js";
import { ask, Latest } from "./api.js";
import { cardName, readable } from "./cards.js";
import {
  button,
  capitalised,
  counted,
  enable,
  html,
  onSingleClick,
  part,
  sentence,
} from "./dom.js";
import { Marks } from "./marks.js";
import { outdate, say, showProgress } from "./verdict.js";

/** The most moves that a sentence lists. */
const LISTED = 4;

/** @param {string[]} names */
function anyOf(names) {
  const others = `${names.length - LISTED + 1} others`;
  const listed = names.length > LISTED ? [...names.slice(0, LISTED - 1), others] : names;
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(listed);
}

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
      if (change !== "choice") this.#look();
    });
    part("levels").addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement)
        session.change({ level: levelNamed(target.value) }, "level");
    });
    button("hint").addEventListener("click", () => session.inTurn(() => this.#hint()));
    onSingleClick(button("go-back"), () => this.#lookBack(false));
    onSingleClick(button("review"), () => this.#lookBack(true));
    onSingleClick(button("aim-anywhere"), () => session.amend({ goal: "any" }));
    onSingleClick(button("deal-on"), () => {
      for (const _ of Array(Number(button("deal-on").value)))
        session.inTurn(() => session.play("deal"));
    });
  }

  /** Drops whatever the coach was doing or showing. */
  #hush() {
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
    const { nouns, state } = this.#session;
    const stock = state.stock
      ? ` and ${counted(state.stock, nouns.piece === "card" ? "undealt card" : "card")}`
      : "";
    return counted(state.pieces.length, nouns.piece) + stock;
  }

  /** @param {unknown} error */
  #giveUp(error) {
    say("unknown", "The coach can’t tell.", ...sentence(error));
  }

  #look() {
    const { kind, state, address, at, isOver, isEngines, nouns, pegsBeingSet } = this.#session;
    const { level } = address;
    this.#hush();
    for (const radio of part("levels").querySelectorAll("input")) {
      radio.checked = radio.value === level;
    }
    enable(button("hint"), !isOver);
    outdate();
    const hasMarks = level === "moves" && !isOver && !pegsBeingSet;
    if (!hasMarks) this.#marks.clear();
    if (pegsBeingSet) {
      const count = `${counted(pegsBeingSet.length, "peg")}.`;
      return say("plain", "Click a hole to put a peg in or take it out.", count);
    }
    if (at === 0 && state.won) {
      return say("plain", "This start is the goal already.", "Choose another to play.");
    }
    if (at === 0 && kind === "peg" && state.pieces.length === this.#session.game.holes?.length) {
      return say("plain", "The board is full.", "Choose an empty hole under Start, to begin.");
    }
    if (state.won) {
      const headline = isEngines ? "The engine won." : "You won!";
      return say("won", headline, `${this.#left} left after ${counted(at, nouns.move)}.`);
    }
    if (level === "off" && !isOver) return say("plain", `${this.#left} left.`);
    this.#looking.run(
      async (signal) => {
        if (isOver)
          return this.#lost(
            signal,
            at === 0 ? `This start has no ${nouns.move}.` : `No ${nouns.move} is left.`,
          );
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
    const { kind, question, at, isOver, address, state, game } = this.#session;
    const [last, ...others] = state.stock ? [] : state.pieces;
    const wanted = game.last ?? (game.goal?.length === 1 && !game.free ? game.goal[0] : undefined);
    const isNearMiss = at > 0 && last !== undefined && others.length === 0 && wanted !== undefined;
    /** @type {Reason | null} */
    let reason = null;
    let miscopied = "";
    const tell = () => {
      if (signal.aborted) return;
      const wasWinnable = at > 0 && this.#startWins === true;
      const wasHopeless = at > 0 && this.#startWins === false;
      const plain = wasWinnable ? "This can no longer be won." : "This can’t be won.";
      const end = isOver && at > 0 ? `the game ends with ${this.#left}` : `${this.#left} left`;
      const left = !isNearMiss
        ? end
        : kind === "peg"
          ? `the last peg is in ${last}, but the goal is ${wanted}`
          : `the last pile has ${cardName(last)} on top, but it must be ${cardName(wanted)}`;
      const never = wasHopeless ? " It could not be won from the start either." : "";
      const why = reason?.words ?? left;
      const words = sentence(miscopied ? `as it stands, ${why}` : why);
      // A proof's labels would make it harder to compare the pegs with those on the real board.
      const proof = miscopied ? null : reason;
      say("lost", headline ?? plain, miscopied, ...words, never, ...folded(proof?.counts ?? []));
      part("hindsight").hidden = !wasWinnable;
      part("aim-anywhere").hidden = !reason?.finishes?.length && !(isNearMiss && kind === "peg");
      this.#table.label({ ...proof?.weights, ...proof?.colours });
    };
    const findReason = async () => {
      ({ reason } = await ask(kind, "reason", question, signal));
      // The count of what is left says more than that a search was made.
      if (reason?.kind === "search") reason = null;
      tell();
    };
    const findNear = async () => {
      const { words, near } = await ask(kind, "near", question, signal);
      this.#table.picker.point(near?.map(({ hole }) => hole) ?? []);
      miscopied = words ? `${words} ` : "";
      tell();
    };
    const judgeStart = async () => {
      this.#startWins = (await ask(kind, "solvable", { ...question, moves: [] }, signal)).solvable;
      tell();
    };
    tell();
    await Promise.allSettled([
      address.copied && at === 0 && findNear(),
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
      const advice = `Play ${readable(this.#begun.move, this.#session.game)}.`;
      return say("winnable", advice, "It keeps the game winnable.");
    }
    this.#answering.run(
      async (signal) => {
        if (!(await this.#isWinnable(signal))) return this.#lost(signal, "No move wins from here.");
        const { moves } = await this.#ask("solution", signal);
        const first = moves.findIndex((move) => move !== "deal");
        if (first !== 0) return this.#adviseDealing(first < 0 ? moves.length : first);
        this.#begun = state.legal.find(({ move }) => move === moves[0]);
        const from = this.#begun?.from ?? "";
        this.#table.picker.point([from]);
        const piece = kind === "peg" ? `peg at ${from}` : `marked ${this.#session.nouns.piece}`;
        say("winnable", `Look at the ${piece}.`, "Ask again to see where it goes.");
      },
      (error) => this.#giveUp(error),
    );
  }

  /** @param {number} cards How many a winning line deals before its next move. */
  #adviseDealing(cards) {
    this.#table.picker.point(["stock"]);
    say("winnable", `Deal ${counted(cards, "card")}.`, "Dealing never loses the game.");
    Object.assign(button("deal-on"), { hidden: cards === 1, value: `${cards}` });
  }

  /**
   * Goes back to the last position that is known to win. The verdict stands while that is sought.
   * @param {boolean} isReview Whether to show the move that lost it, and what would have kept it.
   */
  #lookBack(isReview) {
    const session = this.#session;
    const { kind, question, nouns } = session;
    const lost = "This can no longer be won.";
    const tell = () => say("lost", lost, `Looking for the ${nouns.move} that lost it…`);
    this.#answering.run(
      async (signal) => {
        const { mistake, lost_between } = await ask(kind, "review", question, signal, tell);
        session.go(mistake?.after ?? (lost_between?.[0] ?? 1) - 1);
        button("hint").focus();
        if (!isReview) return;
        // The coach's usual words about this position would replace the review's.
        this.#looking.run(
          (own) => this.#markAgain(mistake, own),
          () => {},
        );
        this.#review(mistake, lost_between);
      },
      (error) => {
        say("lost", lost, "Where it was lost is unknown. ", ...sentence(error));
        part("hindsight").hidden = false;
      },
    );
  }

  /**
   * @param {Mistake | null} mistake
   * @param {Answers["review"]["lost_between"]} range
   */
  #review(mistake, range) {
    const { game, nouns } = this.#session;
    this.#table.reveal();
    if (!mistake) {
      const [first, last] = range ?? [1, null];
      const which = `One of ${nouns.move}s ${first} to ${last ?? game.moves.length}`;
      return say("review", `${which} threw the win away.`, "Which of them is undecided.");
    }
    const [move, instead, undecided] = [[mistake.move], mistake.instead, mistake.undecided].map(
      (moves) => anyOf(moves.map((move) => readable(move, game))),
    );
    const headline = `${capitalised(nouns.move)} ${mistake.after + 1}, ${move}, threw the win away.`;
    const kept = instead ? `${instead} would have kept it.` : "It was won before.";
    const doubt = undecided && ` Whether ${undecided} would have is undecided.`;
    const isStuck = this.#session.stateAfter(mistake.after + 1).legal.length === 0;
    const why = isStuck ? `no ${nouns.move} is left` : "every way of playing on gets stuck";
    say("review", headline, `${kept}${doubt} After it, ${why}.`);
  }

  /**
   * @param {Mistake | null} mistake
   * @param {AbortSignal} signal
   */
  async #markAgain(mistake, signal) {
    const { address, state } = this.#session;
    if (address.level === "moves") return this.#marks.find(signal);
    const judged = mistake ? [mistake.move, ...mistake.instead] : [];
    const open = state.legal.filter(({ move }) => judged.includes(move));
    this.#table.mark(
      open.map((it) => ({ ...it, solvable: it.move !== judged[0], solutions: null })),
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
