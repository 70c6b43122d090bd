// The game in play: its line of moves, and how far along it the player is.

/** @import {Address, Level} from "./address.js" */
/** @import {Game, Kind, Move, Question, Setup, State} from "./api.js" */
import { format, remember } from "./address.js";
import { ask, BadInput, Latest } from "./api.js";
import { complain } from "./dom.js";

/** @typedef {"game" | "player" | "engine" | "level"} Change What made the session change. */

/**
 * As much of an address's game as makes sense: if one of its moves does not, those before it.
 * @param {Address} address
 * @param {AbortSignal} signal
 * @returns {Promise<{game: Game, fault?: BadInput}>}
 */
async function salvage({ kind, game, moves }, signal) {
  /** @param {number} kept */
  const replay = (kept) =>
    ask(kind, "game", { game, moves: moves.slice(0, kept) }, signal).catch((error) => {
      if (error instanceof BadInput && kept > 0) return error;
      throw error;
    });
  const whole = await replay(moves.length);
  if (!(whole instanceof BadInput)) return { game: whole };
  let [good, bad] = [await ask(kind, "game", { game, moves: [] }, signal), moves.length];
  while (good.moves.length + 1 < bad) {
    const middle = (good.moves.length + bad) >> 1;
    const tried = await replay(middle);
    if (tried instanceof BadInput) bad = middle;
    else good = tried;
  }
  const kept = good.moves.length > 0 ? "; the moves before it are kept" : "";
  return { game: good, fault: new BadInput(`this address has a fault at ${whole.message}${kept}`) };
}

/** @param {unknown} error */
function complainOfAddress(error) {
  complain(error instanceof BadInput ? `cannot open this address: ${error.message}` : error);
}

export class Session {
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  #opening = new Latest();
  #moving = new Latest();
  /** Whether the start was set by hand or pasted, and so may have been copied from a board. */
  isCopied = false;

  /**
   * @param {Address} address
   * @param {Game} game
   */
  constructor(address, game) {
    /** @type {Kind} */
    this.kind = address.kind;
    this.game = game;
    this.at = Math.min(address.at, game.moves.length);
    /** @type {Level} */
    this.level = address.level;
    /** @type {number | undefined} */
    this.engine = address.engine;
  }

  /**
   * The game of the address or, if that is no game, a plain one. An address with a fault is left as
   * it is, to be mended.
   * @param {Address} address
   */
  static async first(address) {
    const { signal } = new AbortController();
    try {
      const { game, fault } = await salvage(address, signal);
      const session = new Session(address, game);
      if (fault) complain(fault);
      else remember(session.address, false);
      return session;
    } catch (error) {
      complainOfAddress(error);
      return new Session(address, await ask(address.kind, "game", { game: {}, moves: [] }, signal));
    }
  }

  get isOver() {
    return this.state.won || this.state.legal.length === 0;
  }

  /** Whether the last move played was the engine's. */
  get isEngines() {
    return this.engine !== undefined && this.at > this.engine;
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
    const { kind, at, level, engine, game } = this;
    return { kind, at, level, engine, game: game.game, moves: game.moves };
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
   * @param {boolean} isNew Whether the browser has yet to hear of that address.
   */
  visit(address, isNew) {
    return this.#opening.run(async (signal) => {
      const { game, fault } = await salvage(address, signal);
      this.#open(address, game, isNew);
      complain(fault);
    }, complainOfAddress);
  }

  /**
   * Starts a new game of the same kind.
   * @param {Setup} game
   * @param {(error: unknown) => void} [onError]
   * @param {string[]} [moves]
   * @param {boolean} [isCopied]
   */
  begin(game, onError = complain, moves = [], isCopied = false) {
    const address = { ...this.address, at: moves.length, engine: undefined };
    return this.#opening.run(async (signal) => {
      this.#open(address, await ask(address.kind, "game", { game, moves }, signal), true, isCopied);
    }, onError);
  }

  /**
   * Starts a game from what the player has set or pasted.
   * @param {Setup} game
   * @param {(error: unknown) => void} [onError]
   */
  beginCopied(game, onError) {
    return this.begin(game, onError, [], this.kind === "peg");
  }

  /**
   * Changes the goal, and keeps the jumps played.
   * @param {string} goal
   * @param {(error: unknown) => void} [onError]
   */
  aimAt(goal, onError) {
    const { game, moves } = this.question;
    return this.begin({ ...game, goal }, onError, moves);
  }

  /**
   * @param {Address} address
   * @param {Game} game
   * @param {boolean} isNew
   * @param {boolean} [isCopied]
   */
  #open({ kind, at, level, engine }, game, isNew, isCopied = false) {
    this.isCopied = isCopied;
    this.#moving.cancel();
    Object.assign(this, { kind, game, level, engine, at: Math.min(at, game.moves.length) });
    this.#changed("game", isNew);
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
    if (move === this.game.moves[this.at]) {
      if (this.engine !== undefined) this.engine = Math.max(this.engine, this.at + 1);
      return this.go(this.at + 1);
    }
    await this.#moving.run(async (signal) => {
      await this.continueWith([move], signal);
      this.engine = undefined;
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
