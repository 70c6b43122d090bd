// The engine at play. Its line becomes the moves to redo. Step and Play follow the moves that are
// there, whoever made them; only Solve, or a new choice of strategy, replaces them.

/** @import {Answers} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Choice} from "./dom.js" */
/** @import {Table} from "./table.js" */
import { ask, freshSeed, Latest } from "./api.js";
import { button, capitalised, counted, enable, find, offer, part, sentence } from "./dom.js";

/** Milliseconds from one move to the next. */
const PACE = 520;

export class Player {
  #session;
  #table;
  #menu = find("strategy", HTMLSelectElement);
  #playing = new Latest();
  #isPlaying = false;
  /** Whether a strategy has been chosen since the line last changed, which asks for a new one. */
  #isAsked = false;
  /** @type {{moves: string[], words: string} | undefined} What the engine has said of a line. */
  #remark;

  /**
   * @param {Session} session
   * @param {Table} table
   */
  constructor(session, table) {
    this.#session = session;
    this.#table = table;
    session.listen((change) => {
      if (change === "game" || change === "player") this.#stop();
      if (change === "game") this.#isAsked = false;
      this.#show();
    });
    this.#menu.addEventListener("change", () => {
      session.change({ strategy: this.#menu.value }, "choice");
      this.#stop();
      this.#isAsked = true;
    });
    /** @type {(id: string, act: () => void) => void} */
    const on = (id, act) => button(id).addEventListener("click", () => session.inTurn(act));
    on("solve", () => this.#play(0));
    on("step", () => this.#play(1));
    on("watch", () => (this.#isPlaying ? this.#stop() : this.#play(Infinity)));
  }

  #stop() {
    this.#playing.cancel();
    this.#isPlaying = false;
    this.#show();
  }

  #show() {
    const { kind, game, address, isOver } = this.#session;
    const noun = kind === "peg" ? "solution" : "strategy";
    /** @type {Choice[]} */
    const choices = game.strategies.map((name) => [
      name,
      capitalised(`${name.replace("-heuristics", " with heuristics").replace("-", " ")} ${noun}`),
    ]);
    if (kind === "peg") choices.unshift(["", "Any solution"]);
    offer(this.#menu, choices, address.strategy ?? "");
    const isClassic = game.endgame !== undefined && this.#menu.value !== "best";
    part("method").textContent = isClassic
      ? `It follows its rule until ${game.endgame} piles are left, and from there plays perfectly.`
      : "";
    for (const id of ["solve", "step", "watch"]) enable(button(id), !isOver);
    button("watch").textContent = this.#isPlaying ? "Pause" : "Play";
    const words = this.#outcome;
    part("outcome").replaceChildren(...(words ? sentence(words) : []));
  }

  /** What there is to say of the engine's line, while the game is on it. */
  get #outcome() {
    const session = this.#session;
    const { engine = Infinity, moves, at } = session.address;
    if (at < engine || engine >= moves.length) return "";
    if (this.#remark?.moves === moves) return this.#remark.words;
    if (!session.stateAfter(moves.length).won) return "";
    const length = moves.length - engine;
    if (session.kind !== "peg") return `it wins in ${counted(length, "move")}`;
    const jumps = Array.from({ length }, (_, index) => session.move(engine + index));
    const runs = jumps.filter((jump, index) => jump?.from !== jumps[index - 1]?.to).length;
    return `${counted(length, "jump")} in ${counted(runs, "move")}, counting one peg’s run as one`;
  }

  /** @param {number} most How many moves to play. To play none is to ask for a new line. */
  #play(most) {
    const session = this.#session;
    if (session.isOver) return;
    const hasMore = () => session.at < session.game.moves.length;
    this.#playing.run(
      async (signal) => {
        this.#isPlaying = most > 1;
        this.#show();
        if (most !== 1) this.#table.reveal();
        if (most === 0 || this.#isAsked || !hasMore()) await this.#plan(signal);
        for (let left = most; left > 0 && !signal.aborted && hasMore(); left--) {
          session.go(session.at + 1, "engine");
          if (left > 1) await new Promise((resolve) => setTimeout(resolve, PACE));
        }
        if (!signal.aborted) this.#stop();
      },
      (error) => {
        this.#stop();
        this.#tell(sentence(error));
      },
    );
  }

  /** @param {(Node | string)[]} words They are shown under the table too, which a phone has in sight. */
  #tell(words) {
    part("outcome").replaceChildren(...words);
    this.#table.advise(part("outcome").textContent);
  }

  /**
   * Has the engine play the game out.
   * @param {AbortSignal} signal
   */
  async #plan(signal) {
    const session = this.#session;
    const question = { ...session.question, strategy: session.address.strategy, seed: freshSeed() };
    const line = await ask(session.kind, "solution", question, signal, ({ note, done }) => {
      const share = done === null ? "" : ` ${Math.floor(100 * done)}%`;
      this.#tell([`Searching…${share} `, ...(note ? sentence(note) : [])]);
    });
    const { solvable, moves } = line;
    if (moves.length === 0) {
      throw new Error(solvable === false ? "no line wins from here" : "this strategy has no move");
    }
    await session.takeLine(moves, signal);
    const words = this.#remarkOn(line);
    this.#isAsked = false;
    this.#remark = words ? { moves: session.address.moves, words } : undefined;
    this.#show();
    if (words) this.#tell(sentence(words));
  }

  /** @param {Answers["solution"]} line */
  #remarkOn({ solvable, optimal, uniform }) {
    const { game, nouns } = this.#session;
    const left = counted(this.#session.stateAfter(game.moves.length).pieces.length, nouns.piece);
    if (solvable === null) return `this strategy does not win: it ends with ${left}`;
    if (!solvable)
      return `no line wins. This is the best finish${optimal ? "" : " found"}, with ${left}`;
    return uniform === false && "the solutions are too many to draw from: this is the first found";
  }
}
