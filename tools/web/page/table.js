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
 * @property {Move} [played] The move that led here from the last scene.
 * @property {Move} [undone] The move that was taken back since the last scene.
 * @property {boolean} [dropped] Whether the player carried the piece there.
 */

const ACCORDION =
  "Put a pile on the one 1 or 3 places to its left, if suit or rank match. One pile wins.";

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

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.picker = new Picker(part("table"), (move) => session.play(move));
    session.listen((change) => this.#update(change));
    new ResizeObserver(() => this.#fit()).observe(part("table"));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const hadFocus = part("table").contains(document.activeElement);
    this.#drawing?.draw(scene);
    this.picker.reset(scene.legal, hadFocus);
    part("aim").textContent = this.#session.kind === "peg" ? pegRules(scene.goal) : ACCORDION;
    part("table").classList.remove("won");
  }

  /** @param {(Move & Mark)[]} marks */
  mark(marks) {
    this.#drawing?.mark(marks);
  }

  /** @param {Record<string, number>} weights A number for each hole, or none. */
  weigh(weights) {
    if (this.#drawing instanceof Board) this.#drawing.weigh(weights);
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
    const dealt = this.#session.stateAfter(0).pieces.length;
    this.#drawing = kind === "peg" ? new Board(game) : new Cards(dealt);
    document.body.dataset.kind = kind;
    part("table").replaceChildren(this.#drawing.element);
    part("notes").replaceChildren(...game.notes.map((note) => html("em", "", ...sentence(note))));
    this.#fit();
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
      played: step === 1 ? session.move(at - 1) : undefined,
      undone: step === -1 ? session.move(at) : undefined,
      dropped: this.picker.dropped,
    });
    part("table").classList.toggle("won", state.won);
  }
}
