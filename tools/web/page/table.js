// The table on which either game is played, and the caption under it.

/** @import {Address} from "./address.js" */
/** @import {Mark, Move} from "./api.js" */
/** @import {Change, Session} from "./session.js" */
import { Board } from "./board.js";
import { Cards, readable } from "./cards.js";
import { capitalised, counted, html, part, sentence } from "./dom.js";
import { Picker } from "./picker.js";

/**
 * What a table shows.
 * @typedef {object} Scene
 * @property {string[]} pieces
 * @property {Move[]} legal
 * @property {string[] | null | undefined} goal
 * @property {string[]} [free] The holes that the goal leaves open.
 * @property {Move} [latest] The last move that was played.
 * @property {number} [stock] How many cards are still to be dealt.
 * @property {Move} [played] The move that led here from the last scene.
 * @property {Move} [undone] The move that was taken back since the last scene.
 * @property {boolean} [dropped] Whether the player carried the piece there.
 */

/** @param {Scene} scene */
function pegRules({ goal, free = [] }) {
  const [only, ...more] = goal ?? [];
  const rings = more.length > 0 ? "a peg in each ring" : `a peg at ${only}`;
  const open = `${only ? `${rings}, and ` : ""}any other pegs only in the dotted holes`;
  const end =
    free.length > 0 ? open : more.length > 0 ? rings : `one peg${only ? `, at ${only}` : ""}`;
  return `Jump a peg over its neighbour into an empty hole, to take it. Finish with ${end}.`;
}

/**
 * The last jump and the next, for a player who follows on a board; or else how to move.
 * @param {Session} session
 */
function guidance(session) {
  const { kind, game, at, nouns, state } = session;
  /** @param {number} index */
  const named = (index) => {
    const { move = "", from, over, to } = session.move(index) ?? {};
    const words = over ? `${from} over ${over} to ${to}` : readable(move, game);
    return `${capitalised(nouns.move)} ${index + 1} of ${game.moves.length}: ${words}.`;
  };
  if (at > 0 && (kind === "peg" || at < game.moves.length)) return named(at - 1);
  if (at < game.moves.length)
    return `Redo plays the next of ${counted(game.moves.length, nouns.move)}.`;
  if (kind === "peg") return "Click a peg, and then the hole where it lands.";
  const move = game.pairs
    ? "Click one card of a match, and then the other."
    : "Click a pile, and then the one to cover.";
  return state.stock ? `Click the stock to deal. ${move}` : move;
}

/**
 * What is known of a puzzle that was made here.
 * @param {Address} address
 */
function grading({ grade = "", odds = "", solutions = "" }) {
  if (!/^(easy|medium|hard) [\d,.]+ (\d+|unique)$/.test(`${grade} ${odds} ${solutions}`)) return [];
  const ways =
    solutions === "unique"
      ? "one solution, in any order that works"
      : counted(solutions, "solution");
  return [`${grade}: ${ways}, and careful play wins 1 game in ${odds}`];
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
    this.picker = new Picker(part("table"), session, (words) => this.advise(words));
    session.listen((change) => change === "choice" || this.#update(change));
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const hadFocus = part("table").contains(document.activeElement);
    this.#drawing?.draw(scene);
    const { aim, pairs } = this.#session.game;
    const reversed = scene.legal.map((move) => ({ ...move, from: move.to, to: move.from }));
    this.picker.reset(pairs ? [...scene.legal, ...reversed] : scene.legal, hadFocus);
    part("aim").textContent = aim ?? pegRules(scene);
  }

  /** @param {string} [words] What to say under the table, if not the usual. */
  advise(words) {
    const usual = this.#session.pegsBeingSet ? "" : guidance(this.#session);
    part("how").textContent = words ?? usual;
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
    const { kind, game, address } = this.#session;
    const { pieces, stock } = this.#session.stateAfter(0);
    const places = pieces.length + (stock === undefined ? 0 : stock + 1);
    this.#drawing = kind === "peg" ? new Board(game) : new Cards(places, game.last);
    document.body.dataset.kind = kind;
    part("table").replaceChildren(this.#drawing.element);
    const strays = (address.strays ?? []).map(
      (name) => `the address’s field “${name}” is not used`,
    );
    const notes = [...game.notes, ...strays, ...grading(address)];
    part("notes").replaceChildren(...notes.map((note) => html("em", "", ...sentence(note))));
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
    const { pegsBeingSet: pegs, address } = session;
    part("table").classList.toggle("won", state.won && at > 0 && !pegs);
    if (pegs) {
      const { aim = game.game.goal } = address;
      const own = aim === game.game.goal ? game : { goal: aim === "any" ? null : [`${aim}`] };
      return this.#draw({ ...own, goal: own.goal, pieces: pegs, legal: [] });
    }
    this.#draw({
      pieces: state.pieces,
      legal: state.won ? [] : state.legal,
      goal: game.goal,
      free: game.free,
      stock: state.stock,
      latest: session.move(at - 1),
      played: step === 1 ? session.move(at - 1) : undefined,
      undone: step === -1 ? session.move(at) : undefined,
      dropped: this.picker.dropped,
    });
  }
}
