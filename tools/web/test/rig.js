// A headless Chromium or, if LASTPEG_BROWSER is `firefox`, a Firefox; and the page for it to visit: that of a server with a cache of its own or, if
// LASTPEG_SITE names a folder that tools/web/build has written, those files.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const PROGRAM =
  process.env.LASTPEG ?? fileURLToPath(new URL("../../../target/release/lastpeg", import.meta.url));

export const IS_FIREFOX = process.env.LASTPEG_BROWSER === "firefox";

/**
 * @param {string} variable It may name the program.
 * @param {string[]} names
 */
function findBrowser(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`no ${names[0]} is on PATH; install one, or name it in ${variable}`);
  return found;
}

export const SITE = process.env.LASTPEG_SITE;

/** All that a plain host knows. It has no type for WebAssembly. */
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".svg", "image/svg+xml"],
]);

/**
 * Serves `folder` from a sub-path, with no special headers.
 * @param {string} folder
 */
export async function host(folder) {
  const base = "/some/games/";
  const server = createServer(async ({ url = "" }, response) => {
    const { pathname } = new URL(url, "http://localhost");
    const name = pathname === base ? "index.html" : pathname.slice(base.length);
    const file = pathname.startsWith(base) && (await readFile(join(folder, name)).catch(() => {}));
    const type = TYPES.get(extname(name)) ?? "application/octet-stream";
    response.writeHead(file ? 200 : 404, { "content-type": type }).end(file || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = async () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${port}${base}`, stop };
}

/** @param {string} home */
async function serve(home) {
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--threads", "2"], {
    env: { ...process.env, LASTPEG_HOME: home },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  const line = once(createInterface({ input: server.stdout }), "line");
  const [address] = await Promise.race([line, ended.then(() => [])]);
  if (!address) throw new Error(`${PROGRAM} ended without an address`);
  const stop = async () => {
    server.kill();
    await ended;
  };
  return { address: `${address}`, stop };
}

export const launch = () =>
  IS_FIREFOX
    ? firefox.launch({
        channel: "moz-firefox",
        executablePath: findBrowser("FIREFOX", ["firefox", "firefox-esr"]),
        firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
      })
    : chromium.launch({
        executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
        args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
      });

export async function startRig() {
  const home = mkdtempSync(join(tmpdir(), "lastpeg-web-"));
  const server = await (SITE ? host(SITE) : serve(home));
  const leave = () => server.stop().then(() => rmSync(home, { recursive: true, force: true }));
  try {
    const browser = await launch();
    return { browser, address: server.address, home, stop: () => browser.close().then(leave) };
  } catch (error) {
    await leave();
    throw error;
  }
}
