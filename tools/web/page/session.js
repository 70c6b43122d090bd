// The game in play. Its whole state is one address, which every part of the page is drawn from.

/** @import {Address} from "./address.js" */
/** @import {Game, Kind, Move, Question, Setup, State} from "./api.js" */
import { remember } from "./address.js";
import { ask, BadInput, Latest } from "./api.js";
import { complain } from "./dom.js";

/**
 * What has changed: the game's start, its line by the player or the engine, the coach's level, or only a menu.
 * @typedef {"game" | "player" | "engine" | "level" | "choice"} Change
 */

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
  return { game: good, fault: new BadInput(`the line has a fault at ${whole.message}${kept}`) };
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
  /** @type {(() => void)[] | undefined} While a move is on its way, what the player has done since. */
  #waiting;
  /** @type {Address} */
  #address;
  /** @type {Game} */
  #game;

  /**
   * @param {Address} address
   * @param {Game} game Its replay.
   */
  constructor(address, game) {
    this.#address = settled(address, game);
    this.#game = game;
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
      complain(fault);
      if (!fault) remember(session.address, false);
      return session;
    } catch (error) {
      complainOfAddress(error);
      const plain = { kind: address.kind, level: address.level, game: {}, moves: [], at: 0 };
      return new Session(plain, (await salvage(plain, signal)).game);
    }
  }

  /** @returns {Readonly<Address>} */
  get address() {
    return this.#address;
  }

  get game() {
    return this.#game;
  }

  get kind() {
    return this.#address.kind;
  }

  get at() {
    return this.#address.at;
  }

  /** What this game calls a move, and a piece. */
  get nouns() {
    const piece = this.kind === "peg" ? "peg" : this.#game.pairs ? "card" : "pile";
    return { move: this.kind === "peg" ? "jump" : "move", piece };
  }

  /** The pegs, while they are being set by hand. */
  get pegsBeingSet() {
    const { pegs } = this.#address;
    if (pegs === undefined) return undefined;
    return this.#game.holes?.flatMap(({ name }, index) => (pegs[index] === "x" ? [name] : []));
  }

  get isOver() {
    return this.state.won || this.state.legal.length === 0;
  }

  /** Whether the last move played was the engine's. */
  get isEngines() {
    return this.at > (this.#address.engine ?? Infinity);
  }

  get state() {
    return this.stateAfter(this.at);
  }

  /** @param {number} moves */
  stateAfter(moves) {
    return /** @type {State} */ (this.#game.states[moves]);
  }

  /**
   * The move of the line with this index, if there is one.
   * @param {number} index
   * @returns {Move | undefined}
   */
  move(index) {
    return this.#game.states[index]?.legal.find(({ move }) => move === this.#game.moves[index]);
  }

  /** @returns {Question} */
  get question() {
    return { game: this.#game.game, moves: this.#game.moves.slice(0, this.at) };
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
   * @param {(error: unknown) => void} [onError]
   */
  visit(address, isNew, onError = complainOfAddress) {
    const open = async (/** @type {AbortSignal} */ signal) => {
      const { game, fault } = await salvage(address, signal);
      this.#set(address, game, "game", isNew);
      complain(fault);
    };
    return this.#opening.run(open, (error) => {
      onError(error);
      // The menus go back to the game that is still on the table.
      this.announce("choice");
    });
  }

  /**
   * Starts a new game of the same kind.
   * @param {Setup} game
   * @param {Partial<Address>} [more]
   * @param {(error: unknown) => void} [onError]
   */
  begin(game, more = {}, onError = complain) {
    const { kind, level, strategy } = this.#address;
    return this.visit({ kind, level, strategy, game, moves: [], at: 0, ...more }, true, onError);
  }

  /**
   * Changes the goal or the jumps that are allowed. The line stays, as far as it is legal.
   * @param {Setup} fields
   */
  amend(fields) {
    const { game, moves, at, engine, copied } = this.#address;
    return this.begin({ ...game, ...fields }, { moves, at, engine, copied });
  }

  /**
   * Changes what needs no replay.
   * @param {Partial<Omit<Address, "kind" | "game" | "moves">>} fields
   * @param {Change} [change]
   */
  change(fields, change = "player") {
    this.#set({ ...this.#address, ...fields }, this.#game, change, false);
  }

  /**
   * Goes back or forth along the line.
   * @param {number} at
   * @param {Change} [by]
   */
  go(at, by = "player") {
    if (at >= 0 && at <= this.#game.moves.length && at !== this.at) this.change({ at }, by);
  }

  /**
   * Acts at once or, if a move is on its way, once that is on the table.
   * @param {() => void} act
   */
  inTurn(act) {
    if (this.#waiting) this.#waiting.push(act);
    else act();
  }

  /** @param {string} move */
  async play(move) {
    const { at, engine, moves } = this.#address;
    if (move === moves[at]) {
      return this.change({
        at: at + 1,
        engine: engine === undefined ? engine : Math.max(engine, at + 1),
      });
    }
    /** @type {(() => void)[]} */
    const waiting = [];
    this.#waiting = waiting;
    await this.#moving.run(async (signal) => {
      const game = await this.#continued([move], signal);
      this.#set({ ...this.#address, at: at + 1, engine: undefined }, game, "player", false);
      for (const act of waiting) this.inTurn(act);
    }, complain);
    if (this.#waiting === waiting) this.#waiting = undefined;
  }

  /**
   * Puts the engine's line in the place of the moves to redo. The browser's Back button brings those back.
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async takeLine(moves, signal) {
    const game = await this.#continued(moves, signal);
    const replaces = this.at < this.#game.moves.length;
    this.#set({ ...this.#address, engine: this.at }, game, "engine", replaces);
  }

  /**
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  #continued(moves, signal) {
    const { game, moves: played } = this.question;
    return ask(this.kind, "game", { game, moves: [...played, ...moves] }, signal);
  }

  /**
   * The only place where the state changes.
   * @param {Address} address
   * @param {Game} game
   * @param {Change} change
   * @param {boolean} isNew
   */
  #set(address, game, change, isNew) {
    if (change === "game" || game !== this.#game || address.at !== this.at) {
      this.#moving.cancel();
      this.#waiting = undefined;
    }
    // Back is to lead to the game before, and not to the setting of this one's pegs.
    if (isNew && this.pegsBeingSet)
      remember({ ...this.#address, pegs: undefined, aim: undefined }, false);
    [this.#address, this.#game] = [settled(address, game), game];
    complain();
    remember(this.#address, isNew);
    this.announce(change);
  }
}

/**
 * `address`, as the engine has read it.
 * @param {Address} address
 * @param {Game} game
 * @returns {Address}
 */
const settled = (address, { game, moves, strategies, holes }) => ({
  ...address,
  game,
  moves,
  at: Math.min(address.at, moves.length),
  strategy: strategies.find((name) => name === address.strategy),
  pegs: holes && address.pegs,
});
