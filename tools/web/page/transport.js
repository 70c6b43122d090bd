// Takes questions to `lastpeg serve`. The site that needs no server has its own in this one's place.

/** @import {Transport} from "./api.js" */

/**
 * Asks until there is an answer. The server stops the work soon after `signal` is aborted.
 * @type {Transport}
 */
export async function deliver(kind, question, signal, onProgress) {
  const request = { method: "POST", body: JSON.stringify(question), signal };
  for (;;) {
    const response = await fetch(`api/${kind}`, request).catch(() => {
      throw new Error("the engine does not answer; check that this still runs: `lastpeg serve`");
    });
    const body = await response.json();
    signal.throwIfAborted();
    if (response.status !== 202) return { status: response.status, body };
    onProgress(body);
  }
}
