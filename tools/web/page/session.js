// The game in play: its line of moves, and how far along it the player is.

/** @import {Address, Level} from "./address.js" */
/** @import {Game, Kind, Move, Question, Setup, State} from "./api.js" */
import { format, remember } from "./address.js";
import { ask, Latest } from "./api.js";
import { complain } from "./dom.js";

/** @typedef {"game" | "player" | "engine" | "level"} Change What made the session change. */

export class Session {
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  #opening = new Latest();
  #moving = new Latest();

  /**
   * @param {Address} address
   * @param {Game} game
   */
  constructor(address, game) {
    /** @type {Kind} */
    this.kind = address.kind;
    this.game = game;
    this.at = address.at;
    /** @type {Level} */
    this.level = address.level;
  }

  get state() {
    return this.stateAfter(this.at);
  }

  /** @param {number} moves */
  stateAfter(moves) {
    return /** @type {State} */ (this.game.states[moves]);
  }

  /**
   * The move of the line with this index, if there is one.
   * @param {number} index
   * @returns {Move | undefined}
   */
  move(index) {
    return this.game.states[index]?.legal.find(({ move }) => move === this.game.moves[index]);
  }

  /** @returns {Question} */
  get question() {
    return { game: this.game.game, moves: this.game.moves.slice(0, this.at) };
  }

  /** @returns {Address} */
  get address() {
    const { kind, at, level, game } = this;
    return { kind, at, level, game: game.game, moves: game.moves };
  }

  get link() {
    return format(this.address);
  }

  /** @param {(change: Change) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Change} change */
  announce(change) {
    for (const listener of this.#listeners) listener(change);
  }

  /**
   * Shows the game that an address names.
   * @param {Address} address
   * @param {(error: unknown) => void} onError
   * @param {boolean} isNew Whether the browser has yet to hear of that address.
   */
  open(address, onError, isNew) {
    return this.#opening.run(async (signal) => {
      const question = { game: address.game, moves: address.moves };
      this.game = await ask(address.kind, "game", question, signal);
      this.#moving.cancel();
      this.kind = address.kind;
      this.at = address.at;
      this.level = address.level;
      this.#changed("game", isNew);
    }, onError);
  }

  /**
   * Starts a new game of the same kind.
   * @param {Setup} game
   * @param {(error: unknown) => void} [onError]
   */
  begin(game, onError = complain) {
    return this.open({ ...this.address, game, moves: [], at: 0 }, onError, true);
  }

  /**
   * Goes back or forth along the line.
   * @param {number} at
   * @param {Change} [by]
   */
  go(at, by = "player") {
    if (at < 0 || at > this.game.moves.length || at === this.at) return;
    this.#moving.cancel();
    this.at = at;
    this.#changed(by, false);
  }

  /** @param {string} move */
  async play(move) {
    if (move === this.game.moves[this.at]) return this.go(this.at + 1);
    await this.#moving.run(async (signal) => {
      await this.continueWith([move], signal);
      this.go(this.at + 1);
    }, complain);
  }

  /**
   * Replaces the moves that could be redone.
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async continueWith(moves, signal) {
    const { game, moves: played } = this.question;
    this.game = await ask(this.kind, "game", { game, moves: [...played, ...moves] }, signal);
  }

  /** @param {Level} level */
  setLevel(level) {
    this.level = level;
    this.#changed("level", false);
  }

  /**
   * @param {Change} change
   * @param {boolean} isNewGame
   */
  #changed(change, isNewGame) {
    complain();
    remember(this.address, isNewGame);
    this.announce(change);
  }
}
