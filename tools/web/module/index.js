// The coach of lastpeg, for the authors of games. index.d.ts documents it.

/** @import {Coach, Options} from "./index.d.ts" */
import start, { answer } from "./engine.js";

export class BadInput extends Error {
  name = "BadInput";
}

export class Undecided extends Error {
  name = "Undecided";
}

async function load() {
  const url = new URL("./engine_bg.wasm", import.meta.url);
  const bytes =
    url.protocol === "file:"
      ? await (await import(/* webpackIgnore: true */ "node:fs/promises")).readFile(url)
      : await (await fetch(url)).arrayBuffer();
  await start({ module_or_path: bytes });
}

/** @type {Promise<void> | undefined} */
let loading;

/**
 * @param {"peg" | "accordion"} kind
 * @param {string} what
 * @param {object} game
 * @param {Options & {moves?: string[], level?: object, seed?: number}} [more]
 */
async function ask(kind, what, game, { timeLimit = 60, ...more } = {}) {
  if (!(timeLimit >= 0)) throw new BadInput("a time limit is a number of seconds");
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
  const fields = Object.entries(game).flatMap(([name, value]) => {
    if (typeof value === "number" && !Number.isSafeInteger(value)) {
      throw new BadInput(`${name}: ${value} may have lost digits; give a string or a bigint`);
    }
    if (value === undefined || value === null) return [];
    const text = Array.isArray(value) && kind === "peg" ? JSON.stringify(value) : `${value}`;
    return [[name, name === "numbered" ? value : text]];
  });
  const question = { ...more, game: Object.fromEntries(fields), ask: what };
  const { status, body } = JSON.parse(answer(JSON.stringify({ [kind]: question }), timeLimit));
  if (status === 200) return body;
  throw new (status === 400 ? BadInput : status === 503 ? Undecided : Error)(body.error);
}

/**
 * @param {"peg" | "accordion"} kind
 * @returns {Coach<object>}
 */
function coach(kind) {
  /** @type {(what: string) => (game: object, moves?: string[], options?: Options) => Promise<any>} */
  const asking =
    (what) =>
    (game, moves = [], options = {}) =>
      ask(kind, what, game, { timeLimit: options.timeLimit, moves });
  /** @type {Coach<object>["solvable"]} */
  const solvable = async (...all) => (await asking("solvable")(...all)).solvable;
  /** @type {Coach<object>["solution"]} */
  const solution = async (...all) =>
    (await solvable(...all)) ? (await asking("solution")(...all)).moves : null;
  return {
    state: async (game, moves) => (await asking("game")(game, moves)).states.at(-1),
    solvable,
    solution,
    hint: async (...all) => (await solution(...all))?.[0] ?? null,
    marks: async (...all) => (await asking("marks")(...all)).hints,
    review: asking("review"),
  };
}

/** @type {typeof import("./index.d.ts").peg} */
export const peg = {
  ...coach("peg"),
  level({ pegs, difficulty, unique, seed, timeLimit, ...puzzle } = {}) {
    seed ??= Math.floor(Math.random() * 2 ** 32);
    return ask("peg", "level", puzzle, { timeLimit, seed, level: { pegs, difficulty, unique } });
  },
};

/** @type {typeof import("./index.d.ts").accordion} */
export const accordion = {
  ...coach("accordion"),
  deal: async (deal = {}) => (await ask("accordion", "game", deal)).game,
};
