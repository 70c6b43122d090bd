// The page's one state, and its spelling as an address: #peg?board=english&moves=d2-d4+f3-d3&coach=moves.

/** @import {Kind, Setup} from "./api.js" */

/**
 * @typedef {"off" | "verdict" | "moves"} Level
 * @typedef {object} Address
 * @property {Kind} kind
 * @property {Setup} game
 * @property {string[]} moves
 * @property {number} at How many of the moves are played; the rest can be redone.
 * @property {Level} level
 * @property {number} [engine] How many of the moves came before the engine played the rest.
 * @property {string} [strategy] How the engine is to play.
 * @property {string} [copied] Set if the start was set by hand or pasted.
 * @property {string} [grade] That of a new puzzle.
 * @property {string} [odds] In how many games careful play wins it once.
 * @property {string} [solutions] How many it has, or `unique`.
 * @property {string} [pegs] While they are being set: `x` or `.` for each hole.
 * @property {string} [aim] The goal that has been chosen meanwhile.
 * @property {string[]} [strays] The names of fields that mean nothing here.
 */

/** The fields that say how each game starts. */
const SETUPS = {
  peg: "board lattice vacate start goal finish reach peg symbols numbered".split(" "),
  accordion: "seed pysol row cards rules last as_dealt".split(" "),
};

/** The fields that are the same text in the state and in the address. */
const PLAIN = /** @type {const} */ ([
  "strategy",
  "copied",
  "grade",
  "odds",
  "solutions",
  "pegs",
  "aim",
]);

/**
 * @param {string | undefined} name
 * @returns {Level}
 */
export const levelNamed = (name) => (name === "off" || name === "moves" ? name : "verdict");

/** @param {string} move Its holes' names may have the very signs that part moves. */
const escaped = (move) => move.replace(/[\s,%]/g, encodeURIComponent);

/** @param {string} move */
const unescaped = (move) =>
  move.replace(/(%[0-9A-F]{2})+/g, (code) => new URLSearchParams(`=${code}`).get("") ?? code);

/**
 * @param {string} hash
 * @returns {Address}
 */
export function parse(hash) {
  const [name, ...query] = hash.split("?");
  const kind = name === "#accordion" ? "accordion" : "peg";
  // An address that was cut off may end in the first letters of a field's name.
  const fields = [...new URLSearchParams(query.join("?"))].filter(([, value]) => value !== "");
  const { moves: line = "", at = "", engine = "", coach, ...rest } = Object.fromEntries(fields);
  /** @param {readonly string[]} names */
  const only = (names) => Object.fromEntries(fields.filter(([name]) => names.includes(name)));
  const moves = line
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(unescaped);
  /** @type {Setup} */
  const game = only(SETUPS[kind]);
  if (/^\d$/.test(`${game.numbered}`)) game.numbered = Number(game.numbered);
  return {
    ...only(PLAIN),
    kind,
    game,
    moves,
    at: /^\d+$/.test(at) ? Math.min(Number(at), moves.length) : moves.length,
    level: levelNamed(coach),
    engine: /^\d+$/.test(engine) ? Number(engine) : undefined,
    strays: Object.keys(rest).filter((name) => ![...SETUPS[kind], ...PLAIN].includes(name)),
  };
}

/** @param {Address} address */
export function format(address) {
  const { kind, game, moves, at, level, engine } = address;
  const fields = new URLSearchParams(Object.entries(game).map((field) => field.map(String)));
  if (moves.length > 0) fields.set("moves", moves.map(escaped).join(" "));
  if (at < moves.length) fields.set("at", `${at}`);
  if (engine !== undefined && engine < moves.length) fields.set("engine", `${engine}`);
  if (level !== "verdict") fields.set("coach", level);
  for (const name of PLAIN) if (address[name]) fields.set(name, address[name]);
  return `#${kind}?${fields}`;
}

let retry = 0;

/**
 * @param {Address} address
 * @param {boolean} isNewGame If so, the browser's Back button returns to the state before.
 */
export function remember(address, isNewGame) {
  clearTimeout(retry);
  const hash = format(address);
  // Even a change to the same address takes a browser some milliseconds.
  if (hash === location.hash && !isNewGame) return;
  try {
    history[isNewGame ? "pushState" : "replaceState"](null, "", hash);
  } catch {
    // Some browsers limit how often the address may change.
    retry = window.setTimeout(remember, 1000, address, isNewGame);
  }
}
