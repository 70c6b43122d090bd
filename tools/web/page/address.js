// The game in the page's address, as in #peg?board=english&moves=d2-d4+f3-d3&coach=moves.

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
 */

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
  const [kind, ...query] = hash.split("?");
  // An address that was cut off may end in the first letters of a field's name.
  const fields = [...new URLSearchParams(query.join("?"))].filter(([, value]) => value !== "");
  const { moves: line = "", at = "", engine = "", coach, ...game } = Object.fromEntries(fields);
  const moves = line
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(unescaped);
  return {
    kind: kind === "#accordion" ? "accordion" : "peg",
    game,
    moves,
    at: /^\d+$/.test(at) ? Math.min(Number(at), moves.length) : moves.length,
    level: levelNamed(coach),
    engine: /^\d+$/.test(engine) ? Number(engine) : undefined,
  };
}

/** @param {Address} address */
export function format({ kind, game, moves, at, level, engine }) {
  const fields = new URLSearchParams(game);
  if (moves.length > 0) fields.set("moves", moves.map(escaped).join(" "));
  if (at < moves.length) fields.set("at", `${at}`);
  if (engine !== undefined && engine < moves.length) fields.set("engine", `${engine}`);
  if (level !== "verdict") fields.set("coach", level);
  return `#${kind}?${fields}`;
}

let retry = 0;

/**
 * @param {Address} address
 * @param {boolean} isNewGame If so, the browser's Back button returns to the game before.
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
