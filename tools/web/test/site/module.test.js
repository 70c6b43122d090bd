// The JavaScript module, packed, installed and used from Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { createServer } from "vite";
import { host, launch, PROGRAM } from "../rig.js";

const root = fileURLToPath(new URL("../../../../", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "lastpeg-module-"));
after(() => rmSync(folder, { recursive: true, force: true }));

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

writeFileSync(join(folder, "package.json"), '{"type": "module"}');
writeFileSync(join(folder, "game.js"), 'export * from "lastpeg";');
run("npm", "pack", join(root, "tools/web/module"));
run("npm", "install", "--offline", "--no-audit", "--no-fund", "./lastpeg-0.3.0.tgz");

/** @type {typeof import("../../module/index.js")} */
const { peg, accordion, BadInput, Undecided } = await import(`${pathToFileURL(folder)}/game.js`);

/** @param {string} name */
function rows(name) {
  const lines = readFileSync(join(root, "tests/data", name), "utf8")
    .trim()
    .split("\n");
  return lines
    .filter((line) => !line.startsWith("#"))
    .slice(1)
    .map((line) => line.split("\t"));
}

test("English verdicts and counts are those of the reference", async () => {
  const table = rows("english-positions.tsv").filter(([start]) => start !== "0");
  assert.ok(table.length > 500);
  for (const [start, , toCentre, toAny] of table) {
    const found = [
      await peg.solvable({ start, goal: "d4" }),
      await peg.solvable({ start, goal: "any" }),
    ];
    assert.deepEqual(found, [toCentre === "1", toAny === "1"], start);
  }
  // These come from a table, and so hold WebAssembly's kernel to a plain search.
  const sum = (await peg.marks({})).reduce(
    (sum, { solutions }) => sum + BigInt(`${solutions}`),
    0n,
  );
  assert.equal(sum, 40_861_647_040_079_968n);
});

test("the kernel finds the layers of the reference", async () => {
  const { answer } = await import(`${pathToFileURL(folder)}/node_modules/lastpeg/peg.js`);
  await peg.state({});
  for (const board of ["english", "triangle21", "diamond25", "cross27"]) {
    const { body } = JSON.parse(answer(JSON.stringify({ game: { board }, ask: "layers" }), 60));
    const plain = JSON.parse(
      execFileSync(
        PROGRAM,
        ["explore", "--board", board, "--no-transitions", "--store", board, "--json"],
        {
          cwd: folder,
          encoding: "utf8",
          env: { ...process.env, LASTPEG_KERNEL: "portable" },
        },
      ),
    );
    /** @param {{positions: number, winning: number}[]} layers */
    const counts = (layers) => layers.map(({ positions, winning }) => [positions, winning]);
    assert.deepEqual(counts(body.layers), counts(plain.layers), board);
  }
});

test("Accordion's verdicts are those of the reference", async () => {
  const table = rows("accordion-endgames.tsv");
  assert.equal(table.length, 300);
  for (const [row, wins] of table)
    assert.equal(await accordion.solvable({ row }), wins !== "0", row);
});

test("hints win a whole deal, and a level that is the program's", async () => {
  const level = await peg.level({ board: "european", pegs: 9, difficulty: "hard", seed: 7 });
  const flags = "levels --board european --pegs 9 --difficulty hard --seed 7 --json".split(" ");
  const { grid, solutions, random_win } = JSON.parse(run(PROGRAM, ...flags));
  assert.deepEqual([level.grid, level.solutions, level.random_win], [grid, solutions, random_win]);
  const games = /** @type {const} */ ([
    [peg, level.game],
    [accordion, await accordion.deal({ seed: 3 })],
  ]);
  for (const [coach, game] of games) {
    const moves = [];
    for (let hint = await coach.hint(game); hint; hint = await coach.hint(game, moves))
      moves.push(hint);
    assert.ok((await coach.state(game, moves)).won && (await coach.review(game, moves)).won);
  }
});

test("bad input and a lack of time are errors, and never a no", async () => {
  await assert.rejects(peg.solvable({ board: "englsh" }), BadInput);
  await assert.rejects(peg.solvable({ start: 2 ** 60 }), /lost digits/);
  await assert.rejects(peg.hint({}, ["d4-d2"]), /move 1: d4-d2 is not legal/);
  await assert.rejects(peg.solvable({ board: "hexagon61" }, [], { timeLimit: 0 }), Undecided);
  assert.equal(await peg.hint({ start: ["c4", "d4"], goal: "d4" }), null);
  assert.notDeepEqual(await accordion.deal(), await accordion.deal());
});

test("the manual's examples print what it says", () => {
  const pages = [join(root, "docs/javascript.md"), join(folder, "node_modules/lastpeg/README.md")];
  const page = pages.map((path) => readFileSync(path, "utf8")).join("");
  const examples = [...page.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => `${code}`);
  assert.ok(examples.length >= 3);
  for (const code of examples) {
    writeFileSync(join(folder, "example.js"), code);
    const said = [...code.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(([, words]) => words);
    assert.deepEqual(run(process.execPath, "example.js").trim().split("\n"), said);
  }
});

test("the package has its licences, and runs under Vite and from a bundle of esbuild", async () => {
  const names = readdirSync(join(folder, "node_modules/lastpeg"));
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE", "NOTICE"]) assert.ok(names.includes(name));
  const hint = 'peg.hint({ start: ["d2", "d3"], goal: "d4" })';
  writeFileSync(
    join(folder, "main.js"),
    `import { peg } from "lastpeg"; document.title = await ${hint};`,
  );
  writeFileSync(join(folder, "index.html"), '<script type="module" src="main.js"></script>');
  writeFileSync(join(folder, "built.html"), '<script type="module" src="built.js"></script>');
  const [entry, outfile] = [join(folder, "main.js"), join(folder, "built.js")];
  buildSync({ entryPoints: [entry], bundle: true, format: "esm", outfile });
  const server = { host: "127.0.0.1", port: 0 };
  const vite = await createServer({ root: folder, server, logLevel: "error" });
  const [plain, browser] = await Promise.all([host(folder), launch(), vite.listen()]);
  try {
    const page = await browser.newPage();
    for (const address of [`${vite.resolvedUrls?.local[0]}`, `${plain.address}built.html`]) {
      await page.goto(address);
      await page.waitForFunction(() => document.title === "d2-d4");
    }
  } finally {
    await Promise.all([browser.close(), plain.stop(), vite.close()]);
  }
});
