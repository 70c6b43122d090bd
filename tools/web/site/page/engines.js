// Each game has an engine of its own, so that a visitor waits only for the one that is played.

/** @import {Kind} from "../../page/api.js" */
import * as accordion from "./accordion.js";
import * as peg from "./peg.js";

export const ENGINES = { peg, accordion };

export const KINDS = /** @type {Kind[]} */ (Object.keys(ENGINES));

/** @param {Kind} kind */
async function compile(kind) {
  const response = await fetch(`${PATHS[`${kind}_bg.wasm`]}`);
  if (!response.ok) throw new Error(`status ${response.status}`);
  // Not every host gives the media type that streaming asks for.
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers }));
}

/** @type {Partial<Record<Kind, Promise<WebAssembly.Module>>>} */
const modules = {};

/**
 * The engine of a game, which is fetched once, and again if that has failed.
 * @param {Kind} kind
 */
export function compiled(kind) {
  modules[kind] ??= compile(kind).catch((cause) => {
    delete modules[kind];
    throw cause;
  });
  return modules[kind];
}
