// A server with a cache of its own, and a headless Chromium to visit it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM =
  process.env.LASTPEG ?? fileURLToPath(new URL("../../../target/release/lastpeg", import.meta.url));

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!found) throw new Error("no Chromium is on PATH; install one, or name it in CHROMIUM");
  return found;
}

export async function startRig() {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
  const home = mkdtempSync(join(tmpdir(), "lastpeg-web-"));
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--threads", "2"], {
    env: { ...process.env, LASTPEG_HOME: home },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  const stop = async () => {
    await browser.close();
    server.kill();
    await Promise.allSettled([ended]);
    rmSync(home, { recursive: true, force: true });
  };
  try {
    const line = once(createInterface({ input: server.stdout }), "line");
    const [address] = await Promise.race([line, ended.then(() => [])]);
    if (!address) throw new Error(`${PROGRAM} ended without an address`);
    return { browser, address: `${address}`, home, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
