// The service worker, which keeps the site's files so that it works offline. A new edition takes
// over once no tab has the old one, so a page never mixes the two. The build fills in the capitals.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Other copies of the site, at other paths of this host, have caches too. */
const PREFIX = `lastpeg ${worker.registration.scope} `;
const NAME = PREFIX.concat("EDITION");
const PAGE = "index.html";
const FILES = ["FILES"];

async function keep() {
  const cache = await caches.open(NAME);
  const fetched = FILES.map(async (file) => {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`cannot fetch ${file}`);
    // Some hosts redirect index.html to its folder, and a page may not be answered with a redirect.
    await cache.put(file, new Response(await response.blob(), response));
  });
  await Promise.all(fetched);
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== NAME);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const isPage = request.url.split(/[?#]/)[0] === worker.registration.scope;
  const kept = await caches.match(isPage ? PAGE : request, { cacheName: NAME, ignoreSearch: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
