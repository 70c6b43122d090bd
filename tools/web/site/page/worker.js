// One engine. It is sent the compiled module of its game, and requests one at a time.

/** @import {Kind} from "../../page/api.js" */
import { ENGINES } from "./engines.js";

/** The most that a question may take, as on the server. */
const SECONDS = 120;

/** What a browser can't do, the installed program may. */
const REMEDY = "the installed lastpeg has all of a computer’s cores and memory, and may manage it";

/** @typedef {{kind: Kind, module: WebAssembly.Module}} Compiled */

/** @type {(compiled: Compiled) => void} */
let load;
const ready = new Promise((resolve) => {
  load = resolve;
}).then(async (/** @type {Compiled} */ { kind, module }) => {
  await ENGINES[kind].default({ module_or_path: module });
  return ENGINES[kind];
});

/** @param {string} request */
async function reply(request) {
  try {
    const { answer } = await ready;
    const tell = (/** @type {string} */ progress) => postMessage(JSON.parse(progress));
    return JSON.parse(answer(request, SECONDS, tell));
  } catch (cause) {
    const error = `the engine has stopped, perhaps for lack of memory (${cause})`;
    return { status: 500, body: { error } };
  }
}

addEventListener("message", async ({ data }) => {
  if (typeof data !== "string") return load(data);
  const { status, body } = await reply(data);
  // No command can be run here.
  const cause = `${body.error}`.replace(/; run `.*/, "");
  postMessage({ status, body: status >= 500 ? { error: `${cause}; ${REMEDY}` } : body });
});
