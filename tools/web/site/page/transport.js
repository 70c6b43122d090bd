// Takes questions to the engines in WebAssembly, which run their searches in workers.
//
// A worker can't be interrupted unless memory is shared, and that would take special headers. So a
// search that nobody waits for ends with its worker, after a while in which it may still finish.

/** @import {Transport, Kind, Progress, Reply} from "../../page/api.js" */
import { compiled, ENGINES, KINDS } from "./engines.js";

/**
 * @typedef {{answer: (reply: Reply) => void, onProgress: (progress: Progress) => void}} Asker
 * @typedef {object} Job
 * @property {Kind} kind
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
const LANES = { marks: "counts", hints: "counts", "layers-at-hand": "chart", level: "levels" };

const IS_FILE = location.protocol === "file:";

/** @param {unknown} cause */
const notLoaded = (cause) =>
  IS_FILE
    ? "a browser can’t run this page from a file; serve its folder, as with `python3 -m http.server`"
    : `cannot load the engine (${cause}); reload the page`;

/**
 * A replay needs no search, and nearly every deal is won sooner than a worker could be asked. So the
 * page's own thread gives those a frame's time.
 * @param {Kind} kind
 * @param {string} request
 */
async function answerHere(kind, request) {
  const { default: load, answer } = ENGINES[kind];
  await compiled(kind)
    .then((module) => load({ module_or_path: module }))
    .catch((cause) => Promise.reject(new Error(notLoaded(cause))));
  return JSON.parse(answer(request, 0.016));
}

/** @type {Set<Engine>} */
const engines = new Set();
/** @type {Job[]} */
let waiting = [];
let retry = 0;

/** @param {Pick<Job, "kind" | "lane">} work */
function start({ kind, lane }) {
  const worker = new Worker(`${PATHS["worker.js"]}`, { type: "module" });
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
  compiled(kind).then(
    (module) => worker.postMessage({ kind, module }),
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
    const delay = job.lane === "peg chart" ? 2 * MOMENT : own.length > 0 ? TURN : 0;
    const isSoonFree = own.some((engine) => !engine.job?.askers.size);
    if (!idle && (performance.now() - job.began < delay || isSoonFree)) return true;
    const engine = idle ?? start(job);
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

/** @type {Transport} */
export async function deliver(kind, question, signal, onProgress) {
  signal.throwIfAborted();
  const request = JSON.stringify(question);
  if (question.ask === "game") return answerHere(kind, request);
  if (kind === "accordion" && ["solvable", "solution"].includes(question.ask)) {
    const reply = await answerHere(kind, request);
    signal.throwIfAborted();
    if (reply.status === 200 && reply.body.solvable) return reply;
  }
  const isDrawn = question.ask === "solution" && question.strategy === "random" && kind === "peg";
  const lane = `${kind} ${isDrawn ? "counts" : (LANES[question.ask] ?? "verdicts")}`;
  // The same question joins its search.
  const running = jobs().find((job) => job.kind === kind && job.request === request);
  const progress = { note: null, task: null, done: null, hints: [] };
  const job = running ?? {
    kind,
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

function putBy() {
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
  for (const kind of KINDS) compiled(kind).catch(console.warn);
}

const first = location.hash.startsWith("#accordion") ? "accordion" : "peg";

// A worker takes a moment to start, so the first does while the engine loads. Cards seldom need one.
if (first === "peg" && !IS_FILE) start({ kind: first, lane: "peg verdicts" });

// The first hint is not to wait for the files that are put by for later.
compiled(first).then(
  () => setTimeout(putBy, 2 * MOMENT),
  () => {},
);
