// Turns each engine of the current folder into a module, as in peg_bg.js. Every bundler follows an import,
// while each has its own way with a file that is fetched.

import { readFileSync, rmSync, writeFileSync } from "node:fs";

for (const game of ["peg", "accordion"]) {
  const bytes = readFileSync(`${game}_bg.wasm`);
  writeFileSync(`${game}_bg.js`, `export default "${bytes.toString("base64")}";\n`);
  rmSync(`${game}_bg.wasm`);
}
