// Carries questions to the engine in WebAssembly, which runs its searches in workers.
//
// A worker can't be interrupted unless memory is shared, and that would take special headers. So a
// search that nobody waits for ends with its worker, after a while in which it may still finish.

/** @import {Carrier, Progress, Reply} from "../../page/api.js" */
import load, { answer } from "./engine.js";

/**
 * @typedef {{answer: (reply: Reply) => void, onProgress: (progress: Progress) => void}} Asker
 * @typedef {object} Job
 * @property {string} request
 * @property {string} lane
 * @property {Set<Asker>} askers
 * @property {Progress} progress
 * @property {number} wanted When somebody last waited for it.
 * @property {number} began
 * @typedef {{worker: Worker, lane: string, job?: Job}} Engine
 */

/** In milliseconds: how often progress is passed on, and before that how long a question may take. */
const MOMENT = 250;

/** How long a stale search may go on while another waits for its worker, and while none does. */
const [GRACE, LEASE] = [150, 2000];

/** How long a question waits for a busy worker before it gets one of its own. */
const TURN = 100;

/**
 * A worker keeps what it has learnt and built, so questions that share that share a lane.
 * @type {Record<string, string>}
 */
const LANES = { marks: "counts", "layers-at-hand": "chart", level: "levels" };

const compiled = fetch(new URL("engine_bg.wasm", import.meta.url)).then(async (response) => {
  if (!response.ok) throw new Error(`status ${response.status}`);
  // Not every host gives the media type that streaming asks for.
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers }));
});

const loaded = compiled.then((module) => load({ module_or_path: module }));

/** @param {unknown} cause */
const notLoaded = (cause) => `cannot load the engine (${cause}); reload the page`;

/**
 * A replay needs no search, and nearly every deal is won sooner than a worker could be asked. So the
 * page's own thread gives those a frame's time.
 * @param {string} request
 */
async function answerHere(request) {
  await loaded.catch((cause) => Promise.reject(new Error(notLoaded(cause))));
  return JSON.parse(answer(request, 0.016));
}

/** @type {Set<Engine>} */
const engines = new Set();
/** @type {Job[]} */
let waiting = [];
let retry = 0;

/** @param {string} lane */
function start(lane) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Engine} */
  const engine = { worker, lane };
  /** @param {Reply} reply */
  const finish = (reply) => {
    for (const asker of engine.job?.askers ?? []) asker.answer(reply);
    engine.job = undefined;
    const isSpare = [...engines].filter((other) => other.lane === lane && !other.job).length > 2;
    // WebAssembly never gives memory back, and a search that has failed may have taken much.
    if (reply.status >= 500 || isSpare) end(engine);
    schedule();
  };
  /** @param {string} error */
  const fail = (error) => finish({ status: 500, body: { error } });
  worker.onmessage = ({ data }) => {
    if (data.status) finish(data);
    else if (engine.job) engine.job.progress = data;
  };
  worker.onerror = () => fail("the engine has stopped; reload the page");
  compiled.then(
    (module) => worker.postMessage(module),
    (cause) => fail(notLoaded(cause)),
  );
  engines.add(engine);
  return engine;
}

/** @param {Engine} engine */
function end(engine) {
  engine.worker.terminate();
  engine.worker.onmessage = null;
  engines.delete(engine);
}

/** Ends stale searches, and gives each job that waits a worker if it can. */
function schedule() {
  waiting = waiting.filter((job) => job.askers.size > 0);
  for (const engine of engines) {
    const { job, lane } = engine;
    const patience = waiting.some((other) => other.lane === lane) ? GRACE : LEASE;
    if (job?.askers.size === 0 && performance.now() - job.wanted >= patience) end(engine);
  }
  waiting = waiting.filter((job) => {
    const own = [...engines].filter(({ lane }) => lane === job.lane);
    const idle = own.find((engine) => !engine.job);
    // The chart is an extra, whose table is not to hold up the first hint.
    const delay = job.lane === "chart" ? 2 * MOMENT : own.length > 0 ? TURN : 0;
    const isSoonFree = own.some((engine) => !engine.job?.askers.size);
    if (!idle && (performance.now() - job.began < delay || isSoonFree)) return true;
    const engine = idle ?? start(job.lane);
    engine.job = job;
    engine.worker.postMessage(job.request);
    return false;
  });
  clearTimeout(retry);
  if (waiting.length > 0) retry = setTimeout(schedule, TURN / 2);
}

const jobs = () => [...[...engines].flatMap(({ job }) => job ?? []), ...waiting];

setInterval(() => {
  for (const { askers, progress, began } of jobs()) {
    if (performance.now() - began >= MOMENT) for (const asker of askers) asker.onProgress(progress);
  }
  schedule();
}, MOMENT);

/** @type {Carrier} */
export async function carry(kind, question, signal, onProgress) {
  signal.throwIfAborted();
  const request = JSON.stringify({ [kind]: question });
  if (question.ask === "game") return answerHere(request);
  if (kind === "accordion" && ["solvable", "solution"].includes(question.ask)) {
    const reply = await answerHere(request);
    signal.throwIfAborted();
    if (reply.status === 200 && reply.body.solvable) return reply;
  }
  const isDrawn = question.ask === "solution" && question.strategy === "random" && kind === "peg";
  const lane = isDrawn ? "counts" : (LANES[question.ask] ?? "verdicts");
  // The same question joins its search.
  const running = jobs().find((job) => job.request === request);
  const progress = { note: null, task: null, done: null, hints: [] };
  const job = running ?? {
    request,
    lane,
    askers: new Set(),
    progress,
    wanted: 0,
    began: performance.now(),
  };
  return new Promise((resolve, reject) => {
    const asker = { answer: resolve, onProgress };
    signal.addEventListener("abort", () => {
      job.askers.delete(asker);
      job.wanted = performance.now();
      reject(signal.reason);
    });
    job.askers.add(asker);
    if (!running) waiting.push(job);
    schedule();
  });
}

// A worker takes a moment to start, so the first does while the engine loads. Cards seldom need one.
if (!location.hash.startsWith("#accordion")) start("verdicts");

// The first hint is not to wait for the files that are put by for later.
loaded.then(
  () =>
    setTimeout(
      () => navigator.serviceWorker?.register("offline.js").catch(console.warn),
      2 * MOMENT,
    ),
  () => {},
);
