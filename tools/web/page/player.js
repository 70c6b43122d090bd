// The engine at play. Its line becomes the moves to redo, so undo and redo step through it too.

/** @import {Session} from "./session.js" */
import { ask, Latest } from "./api.js";
import { button, capitalised, counted, enable, find, offer, part, sentence } from "./dom.js";

/** Milliseconds from one move to the next. */
const PACE = 520;

export class Player {
  #session;
  #menu = find("strategy", HTMLSelectElement);
  #playing = new Latest();
  #isPlaying = false;
  /** The line that the engine last played out, as long as it is the session's. */
  #line = "";
  /** How many of that line's moves came before the engine took over. */
  #from = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.listen((change) => {
      if (change === "game") this.#offer();
      if (change === "game" || this.#line !== `${session.game.moves}`) this.#forget();
      if (change === "player") this.stop();
      const canMove = !session.state.won && session.state.legal.length > 0;
      for (const id of ["step", "watch"]) enable(button(id), canMove);
    });
    this.#menu.addEventListener("change", () => this.#forget());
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
    /** @type {(name: string) => [string, string]} */
    const choice = (name) => [name, capitalised(`${name} ${noun}`)];
    offer(this.#menu, game.strategies.map(choice), kind === "peg" ? "random" : "best");
  }

  /** @param {boolean} toTheEnd */
  #play(toTheEnd) {
    const session = this.#session;
    if (session.state.won || session.state.legal.length === 0) return;
    this.#playing.run(
      async (signal) => {
        this.#setPlaying(toTheEnd);
        if (toTheEnd) part("table").scrollIntoView({ block: "nearest" });
        if (!this.#line || session.at < this.#from) await this.#plan(signal);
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
    const seed = Math.floor(Math.random() * 2 ** 32);
    const question = { ...session.question, strategy: this.#menu.value, seed };
    const { solvable, moves } = await ask(
      session.kind,
      "solution",
      question,
      signal,
      ({ done }) => {
        part("outcome").textContent =
          `Searching…${done === null ? "" : ` ${Math.floor(100 * done)}%`}`;
      },
    );
    if (moves.length === 0) {
      throw new Error(solvable === false ? "no line wins from here" : "this strategy has no move");
    }
    await session.continueWith(moves, signal);
    this.#line = `${session.game.moves}`;
    this.#from = session.at;
    part("outcome").textContent = this.#outcome(solvable, moves.length);
  }

  /**
   * @param {boolean | null} solvable
   * @param {number} length
   */
  #outcome(solvable, length) {
    const session = this.#session;
    const isPeg = session.kind === "peg";
    const left = counted(
      session.stateAfter(session.at + length).pieces.length,
      isPeg ? "peg" : "pile",
    );
    if (solvable === null) return `This strategy does not win: it ends with ${left}.`;
    if (!solvable) return `No line wins. This is the best finish, with ${left}.`;
    if (!isPeg) return `It wins in ${counted(length, "move")}.`;
    const jumps = Array.from({ length }, (_, index) => session.move(session.at + index));
    const runs = jumps.filter((jump, index) => jump?.from !== jumps[index - 1]?.to).length;
    return `${counted(length, "jump")} in ${counted(runs, "move")}, counting one peg’s run as one.`;
  }
}
