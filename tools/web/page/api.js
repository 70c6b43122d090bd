// Questions to the engine, which alone knows the rules. docs/server.md describes them.

import { deliver } from "./transport.js";

/**
 * @typedef {"peg" | "accordion"} Kind
 * @typedef {Record<string, string | number>} Setup How a game starts.
 * @typedef {{move: string, from: string, to: string, over?: string}} Move
 * @typedef {{pieces: string[], won: boolean, legal: Move[], stock?: number}} State
 * @typedef {{name: string, column: number, row: number, point?: [number, number]}} Hole
 * @typedef {{move: string, solvable: boolean | null, solutions: string | null}} Mark
 * @typedef {{depth: number, positions: number, winning: number}} Layer
 * @typedef {{note: string | null, task: string | null, done: number | null, hints: Mark[]}} Progress
 * @typedef {{pegs?: number, difficulty?: string, unique?: boolean}} Wanted A kind of level.
 * @typedef {{game: Setup, moves: string[], strategy?: string, seed?: number, level?: Wanted}} Question
 * @typedef {{move: string, after: number, instead: string[], undecided: string[], line: string[]}} Mistake
 * @typedef {{status: number, body: any}} Reply The status is HTTP's.
 */

/**
 * What takes a question to the engine.
 * @callback Transport
 * @param {Kind} kind
 * @param {Question & {ask: string}} question
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} onProgress Hears only of a question that takes a while.
 * @returns {Promise<Reply>}
 */

/**
 * @typedef {object} Game
 * @property {Setup} game
 * @property {string[]} notes
 * @property {string[]} strategies
 * @property {string[]} moves
 * @property {State[]} states The start, and the state after each move.
 * @property {string} [lattice]
 * @property {Hole[]} [holes]
 * @property {string[][]} [lines] The holes of each line, where the outline does not show them.
 * @property {string[] | null} [goal]
 * @property {string[]} [free] The holes that the goal leaves open.
 * @property {string[]} [boards]
 * @property {{name: string, start: string}[]} [patterns]
 * @property {string} [aim] The rules of a game of cards.
 * @property {boolean} [pairs] Whether its moves name a matching pair, in either order.
 * @property {string | null} [last] The card to end on.
 * @property {[name: string, title: string][]} [games]
 * @property {number} [endgame] From how many piles a classic strategy plays perfectly.
 */

/**
 * Why a game is lost.
 * @typedef {object} Reason
 * @property {string} kind
 * @property {string} words
 * @property {string[]} [finishes] The other holes in which the last peg might end.
 * @property {Record<string, number>} [weights]
 * @property {Record<string, string>} [colours]
 * @property {string[]} [counts] What each colouring shows.
 */

/**
 * @typedef {{
 *   game: Game,
 *   solvable: {solvable: boolean, obstacle: string | null},
 *   reason: {reason: Reason | null},
 *   near: {words: string | null, near: {hole: string}[] | null},
 *   marks: {hints: Mark[]},
 *   hints: {hints: Mark[]},
 *   solution: {solvable: boolean | null, moves: string[], optimal: boolean, uniform?: boolean},
 *   review: {lost_between: [number, number | null] | null, mistake: Mistake | null},
 *   level: {game: Setup, solutions: string, unique: boolean, careful_win: number},
 *   "layers-at-hand": {layers: Layer[]},
 * }} Answers
 */

/** The engine's answer to a question that makes no sense. */
export class BadInput extends Error {}

/**
 * The work stops soon after `signal` is aborted.
 * @template {keyof Answers} Ask
 * @param {Kind} kind
 * @param {Ask} what
 * @param {Question} question
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Answers[Ask]>}
 */
export async function ask(kind, what, question, signal, onProgress = () => {}) {
  const { status, body } = await deliver(kind, { ...question, ask: what }, signal, onProgress);
  signal.throwIfAborted();
  if (status !== 200) throw new (status === 400 ? BadInput : Error)(body.error);
  return body;
}

/** A seed for the engine's random choices. */
export const freshSeed = () => Math.floor(Math.random() * 2 ** 32);

/** Work of which only the latest piece matters. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * Calls off the last piece of work and runs this one. Work that was called off fails silently.
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {(error: unknown) => void} onError
   */
  async run(work, onError) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
  }
}
