// Writes the site: node assemble.js ENGINES SITE, where ENGINES holds what wasm-bindgen has written.
//
// Each request costs a cold load some milliseconds, so the styles, the icon and the scripts go into the
// page. The transport comes first, as a plain script, and so the engine is on its way while the rest is read.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync, transformSync } from "esbuild";

const [stage = "", site = ""] = process.argv.slice(2);

/** @param {string} path */
const source = (path) => new URL(`../${path}`, import.meta.url);

/** @param {string} path */
const read = (path) => readFileSync(source(path), "utf8");

/** @param {string | Buffer} content */
const digest = (content) => createHash("sha256").update(content).digest("base64");

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(entry, options) {
  const entryPoints = [join(stage, entry)];
  const built = buildSync({ entryPoints, bundle: true, minify: true, ...options, write: false });
  return built.outputFiles.map(({ text }) => text).join("");
}

cpSync(source("page"), stage, { recursive: true });
cpSync(source("site/page"), stage, { recursive: true });

/** @type {Map<string, string | Buffer>} Each under a name that has its hash. */
const files = new Map();
/** @type {Record<string, string>} */
const paths = {};
/** @type {(name: string, content: string | Buffer) => void} */
const add = (name, content) => {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 12);
  paths[name] = `page/${name.replace(".", `-${hash}.`)}`;
  files.set(paths[name], content);
};
for (const name of readdirSync(stage).filter((name) => name.endsWith(".wasm"))) {
  add(name, readFileSync(join(stage, name)));
}
add("worker.js", bundle("worker.js", { format: "esm" }));
const define = { PATHS: JSON.stringify(paths) };
const transport = bundle("transport.js", { format: "iife", globalName: "transport", define });
writeFileSync(join(stage, "transport.js"), "export const { deliver } = self.transport;");
const main = bundle("main.js", { format: "esm" });

const SHEET = /^ *<link rel="stylesheet" href="(.*)">\n/gm;
const plain = read("page/index.html");
const icon = read("page/icon.svg").replace(/<title>.*<\/title>|\n/g, "");
const sheets = [...plain.matchAll(SHEET)].map(([, path]) => read(`${path}`));
const styles = transformSync(sheets.join(""), { loader: "css", minify: true }).code;
const policy = [
  "default-src 'self'",
  `script-src 'self' 'wasm-unsafe-eval' 'sha256-${digest(transport)}' 'sha256-${digest(main)}'`,
  `style-src 'sha256-${digest(styles)}'`,
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const head = `
  <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
  <script>${transport}</script>
  <style>${styles}</style>`;
const page = plain
  .replace(SHEET, "")
  .replace(/^ *<script .*\n/m, "")
  .replace(
    /<img src="page\/icon.svg" alt=""(.*?)>/,
    icon.replace("<svg", '<svg aria-hidden="true"$1'),
  )
  .replace("page/icon.svg", `data:image/svg+xml;base64,${btoa(icon)}`)
  .replace("</body>", (end) => `<script type="module">${main}</script>\n${end}`)
  .replace("</title>", (title) => title + head);

const offline = read("site/offline.js")
  .replace('"EDITION"', JSON.stringify(digest(page)))
  .replace('["FILES"]', JSON.stringify([...files.keys()]));

rmSync(join(site, "page"), { recursive: true, force: true });
mkdirSync(join(site, "page"));
for (const [path, content] of files.set("index.html", page).set("offline.js", offline)) {
  writeFileSync(join(site, path), content);
}
