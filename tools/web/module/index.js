// The coach of lastpeg, for the authors of games. index.d.ts documents it.

/** @import {Coach, Options} from "./index.d.ts" */
import * as cards from "./accordion.js";
import * as pegs from "./peg.js";

/** Each game's engine is loaded when it is first asked. */
const ENGINES = {
  peg: { code: pegs, binary: () => import("./peg_bg.js") },
  accordion: { code: cards, binary: () => import("./accordion_bg.js") },
};

export class BadInput extends Error {
  name = "BadInput";
}

export class Undecided extends Error {
  name = "Undecided";
}

/** @param {typeof ENGINES.peg} engine */
async function load({ code, binary }) {
  const text = atob((await binary()).default);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  await code.default({ module_or_path: bytes });
}

/** @type {{peg?: Promise<void>, accordion?: Promise<void>}} */
const loading = {};

/**
 * @param {"peg" | "accordion"} kind
 * @param {string} what
 * @param {object} game
 * @param {Options & {moves?: string[], level?: object, seed?: number}} [more]
 */
async function ask(kind, what, game, { timeLimit = 60, ...more } = {}) {
  if (!(timeLimit >= 0)) throw new BadInput("a time limit is a number of seconds");
  loading[kind] ??= load(ENGINES[kind]).catch((error) => {
    delete loading[kind];
    throw error;
  });
  await loading[kind];
  const fields = Object.entries(game).flatMap(([name, value]) => {
    if (typeof value === "number" && !Number.isSafeInteger(value)) {
      throw new BadInput(`${name}: ${value} may have lost digits; give a string or a bigint`);
    }
    if (value === undefined || value === null) return [];
    const text = Array.isArray(value) && kind === "peg" ? JSON.stringify(value) : `${value}`;
    return [[name, name === "numbered" ? value : text]];
  });
  const question = { ...more, game: Object.fromEntries(fields), ask: what };
  const { status, body } = JSON.parse(
    ENGINES[kind].code.answer(JSON.stringify(question), timeLimit),
  );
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
