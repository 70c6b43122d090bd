// The engine at play. Its line becomes the moves to redo, so undo and redo step through it too.

/** @import {Answers} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Choice} from "./dom.js" */
/** @import {Table} from "./table.js" */
import { ask, freshSeed, Latest } from "./api.js";
import { button, capitalised, counted, enable, find, offer, part, sentence } from "./dom.js";

/** Milliseconds from one move to the next. */
const PACE = 520;

/** On a board of more holes, a random solution needs a table that takes long to build. */
const FEW_HOLES = 33;

export class Player {
  #session;
  #table;
  #menu = find("strategy", HTMLSelectElement);
  #playing = new Latest();
  #isPlaying = false;
  /** The line that the engine last played out, as long as it is the session's. */
  #line = "";
  /** How many of that line's moves came before the engine took over. */
  #from = 0;

  /**
   * @param {Session} session
   * @param {Table} table
   */
  constructor(session, table) {
    this.#session = session;
    this.#table = table;
    session.listen((change) => {
      if (change === "game") this.#offer();
      // What was said of a line holds only while the game is on it.
      const hasLeft = change === "player" && session.at <= this.#from;
      if (change === "game" || hasLeft || this.#line !== `${session.game.moves}`) this.#forget();
      if (change === "player") this.stop();
      for (const id of ["step", "watch"]) enable(button(id), !session.isOver);
    });
    this.#menu.addEventListener("change", () => {
      this.#forget();
      this.#describe();
    });
    button("step").addEventListener("click", () => this.#play(false));
    button("watch").addEventListener("click", () =>
      this.#isPlaying ? this.stop() : this.#play(true),
    );
  }

  stop() {
    this.#playing.cancel();
    this.#setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    button("watch").textContent = isPlaying ? "Pause" : "Play";
    if (!this.#line) part("outcome").replaceChildren();
  }

  #forget() {
    this.#line = "";
    this.stop();
  }

  #offer() {
    const { kind, game } = this.#session;
    const noun = kind === "peg" ? "solution" : "strategy";
    /** @type {Choice[]} */
    const choices = game.strategies.map((name) => [
      name,
      capitalised(`${name.replace("-heuristics", " with heuristics").replace("-", " ")} ${noun}`),
    ]);
    if (kind === "peg") choices.unshift(["", "Any solution"]);
    const isSmall = game.holes !== undefined && game.holes.length <= FEW_HOLES;
    offer(this.#menu, choices, isSmall ? "random" : "");
    this.#describe();
  }

  #describe() {
    const { endgame } = this.#session.game;
    const isClassic = endgame !== undefined && this.#menu.value !== "best";
    part("method").textContent = isClassic
      ? `It follows its rule until ${endgame} piles are left, and from there plays perfectly.`
      : "";
  }

  /** @param {boolean} toTheEnd */
  #play(toTheEnd) {
    const session = this.#session;
    if (session.isOver) return;
    this.#playing.run(
      async (signal) => {
        this.#setPlaying(toTheEnd);
        if (toTheEnd) this.#table.reveal();
        if (!this.#line) await this.#plan(signal);
        while (!signal.aborted && session.at < session.game.moves.length) {
          session.go(session.at + 1, "engine");
          if (!toTheEnd) break;
          await new Promise((resolve) => setTimeout(resolve, PACE));
        }
        if (!signal.aborted) this.#setPlaying(false);
      },
      (error) => {
        this.#setPlaying(false);
        part("outcome").replaceChildren(...sentence(error));
      },
    );
  }

  /**
   * Has the engine play the game out.
   * @param {AbortSignal} signal
   */
  async #plan(signal) {
    const session = this.#session;
    const seed = freshSeed();
    const question = { ...session.question, strategy: this.#menu.value || undefined, seed };
    const line = await ask(session.kind, "solution", question, signal, ({ note, done }) => {
      const share = done === null ? "" : ` ${Math.floor(100 * done)}%`;
      part("outcome").replaceChildren(`Searching…${share} `, ...(note ? sentence(note) : []));
    });
    const { solvable, moves } = line;
    if (moves.length === 0) {
      throw new Error(solvable === false ? "no line wins from here" : "this strategy has no move");
    }
    await session.continueWith(moves, signal);
    this.#line = `${session.game.moves}`;
    this.#from = session.engine = session.at;
    part("outcome").replaceChildren(...sentence(this.#outcome(line).slice(0, -1)));
  }

  /** @param {Answers["solution"]} line */
  #outcome({ solvable, optimal, uniform, moves: { length } }) {
    const session = this.#session;
    const isPeg = session.kind === "peg";
    const left = counted(
      session.stateAfter(session.at + length).pieces.length,
      isPeg ? "peg" : "pile",
    );
    if (solvable === null) return `This strategy does not win: it ends with ${left}.`;
    if (!solvable)
      return `No line wins. This is the best finish${optimal ? "" : " found"}, with ${left}.`;
    if (uniform === false)
      return "The solutions are too many to draw from: this is the first found. Drawing needs the table of `lastpeg explore --winning-only`.";
    if (!isPeg) return `It wins in ${counted(length, "move")}.`;
    const jumps = Array.from({ length }, (_, index) => session.move(session.at + index));
    const runs = jumps.filter((jump, index) => jump?.from !== jumps[index - 1]?.to).length;
    return `${counted(length, "jump")} in ${counted(runs, "move")}, counting one peg’s run as one.`;
  }
}
