// The table on which either game is played, and the caption under it.

/** @import {Mark, Move} from "./api.js" */
/** @import {Change, Session} from "./session.js" */
import { Board } from "./board.js";
import { Cards } from "./cards.js";
import { html, part, sentence } from "./dom.js";
import { Picker } from "./picker.js";

/**
 * What a table shows.
 * @typedef {object} Scene
 * @property {string[]} pieces
 * @property {Move[]} legal
 * @property {string[] | null | undefined} goal
 * @property {number} [stock] How many cards are still to be dealt.
 * @property {Move} [played] The move that led here from the last scene.
 * @property {Move} [undone] The move that was taken back since the last scene.
 * @property {boolean} [dropped] Whether the player carried the piece there.
 */

/** @param {Scene["goal"]} goal */
function pegRules(goal) {
  const [only, ...more] = goal ?? [];
  const end = more.length > 0 ? "a peg in each ring" : `one peg${only ? `, at ${only}` : ""}`;
  return `Jump a peg over its neighbour to take it. Finish with ${end}.`;
}

export class Table {
  #session;
  /** @type {Board | Cards | undefined} */
  #drawing;
  /** How many moves had been played in the last scene. */
  #shown = 0;
  #sizes = new ResizeObserver(() => this.#fit());

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.picker = new Picker(part("table"), (move) => session.play(move));
    session.listen((change) => this.#update(change));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const hadFocus = part("table").contains(document.activeElement);
    this.#drawing?.draw(scene);
    const { aim, pairs } = this.#session.game;
    const reversed = scene.legal.map((move) => ({ ...move, from: move.to, to: move.from }));
    this.picker.reset(pairs ? [...scene.legal, ...reversed] : scene.legal, hadFocus);
    part("aim").textContent = aim ?? pegRules(scene.goal);
    part("table").classList.remove("won");
  }

  /** @param {(Move & Mark)[]} marks */
  mark(marks) {
    this.#drawing?.mark(marks);
  }

  /** @param {Record<string, number | string>} labels A weight or a colour for each hole, or none. */
  label(labels) {
    if (this.#drawing instanceof Board) this.#drawing.label(labels);
  }

  /** Scrolls the table into sight. */
  reveal() {
    part("table").scrollIntoView({ block: "nearest" });
  }

  #fit() {
    const { clientWidth, clientHeight } = part("table");
    if (this.#drawing instanceof Cards) this.#drawing.fit(clientWidth, clientHeight);
  }

  #set() {
    const { kind, game } = this.#session;
    const { pieces, stock = 0 } = this.#session.stateAfter(0);
    this.#drawing = kind === "peg" ? new Board(game) : new Cards(pieces.length + stock, game.last);
    document.body.dataset.kind = kind;
    part("table").replaceChildren(this.#drawing.element);
    part("notes").replaceChildren(...game.notes.map((note) => html("em", "", ...sentence(note))));
    // Observed anew, the table is fitted just before the next frame, whether or not its size changes.
    this.#sizes.disconnect();
    this.#sizes.observe(part("table"));
  }

  /** @param {Change} change */
  #update(change) {
    const session = this.#session;
    const { game, state, at } = session;
    if (change === "game") this.#set();
    const step = change === "game" ? 0 : at - this.#shown;
    this.#shown = at;
    this.picker.onTouch = undefined;
    this.draw({
      pieces: state.pieces,
      legal: state.won ? [] : state.legal,
      goal: game.goal,
      stock: state.stock,
      played: step === 1 ? session.move(at - 1) : undefined,
      undone: step === -1 ? session.move(at) : undefined,
      dropped: this.picker.dropped,
    });
    part("table").classList.toggle("won", state.won);
  }
}
