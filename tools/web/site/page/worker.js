// One engine. It is sent the compiled module, and requests one at a time.

import start, { answer } from "./engine.js";

/** The most that a question may take, as on the server. */
const SECONDS = 120;

/** What a browser can't do, the installed program may. */
const REMEDY = "on a computer, `lastpeg serve` has all its cores and memory, and the stored tables";

/** @type {(module: WebAssembly.Module) => void} */
let load;
const ready = new Promise((resolve) => {
  load = resolve;
}).then((module) => start({ module_or_path: module }));

/** @param {string} request */
async function reply(request) {
  try {
    await ready;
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
  postMessage({ status, body: status >= 500 ? { error: `${body.error}; ${REMEDY}` } : body });
});
