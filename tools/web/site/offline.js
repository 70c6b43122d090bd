// The service worker, which keeps the site's files so that it works offline. The build fills in the capitals.
//
// The page comes from the host whenever that answers. Each other file has its content's hash in its name, so
// a page never gets those of another build.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const { scope } = worker.registration;
/** Other copies of the site, at other paths of this host, have caches too. */
const PREFIX = `lastpeg ${scope} `;
const NAME = PREFIX.concat("EDITION");
const PAGE = "index.html";
const FILES = ["FILES"];

async function keep() {
  const cache = await caches.open(NAME);
  const fetched = [PAGE, ...FILES].map(async (file) => {
    const response = await fetch(file, { cache: "no-cache" });
    const content = await response.blob();
    const text = file === PAGE ? await content.text() : `${FILES}`;
    if (!response.ok || !FILES.every((name) => text.includes(name))) {
      throw new Error(`the host has no ${file} of this build`);
    }
    // Some hosts redirect index.html to its folder, and a page may not be answered with a redirect.
    await cache.put(file, new Response(content, response));
  });
  await Promise.all(fetched);
}

/** @param {string} [spared] */
async function forget(spared) {
  const own = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== spared);
  await Promise.all(own.map((name) => caches.delete(name)));
}

/** @param {Request | string} request */
const kept = (request) => caches.match(request, { cacheName: NAME });

/**
 * If the host now has something else there, this worker retires.
 * @param {Request} request
 */
async function page(request) {
  const response = await fetch(request).catch(() => undefined);
  if (!response || response.status >= 500)
    return (await kept(PAGE)) ?? response ?? Response.error();
  const isOurs = (await response.clone().text()).includes("<title>lastpeg</title>");
  if (!isOurs && response.type !== "opaqueredirect") {
    await Promise.all([worker.registration.unregister(), forget()]);
  }
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => {
  event.waitUntil(forget(NAME).then(() => worker.clients.claim()));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(scope, "").replace(/[?#].*/, "");
  if (path === "" || path === PAGE) event.respondWith(page(request));
  else if (FILES.includes(path)) event.respondWith(kept(path).then((it) => it ?? fetch(request)));
});
