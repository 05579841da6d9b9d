// Checks that the simulation and the bots give the same hashes in WebAssembly as natively: every line of
// games/*/tests/pinned.txt, and Cybrion's terrain. See cmake/PinnedInWasm.cmake.
// Usage: node tests/same-in-wasm.mjs BUILD_FOLDER

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { File, OpenFile, WASI } from "@bjorn3/browser_wasi_shim";

const build = process.argv[2];
const linesOf = (bytes) => new TextDecoder().decode(bytes).trim().split(/\r?\n/);
const compile = (name) => WebAssembly.compile(readFileSync(`${build}/wasm/${name}.wasm`));

/** Runs a WASI command, and returns the lines that it prints. Any import but WASI's throws when called. */
async function run(module, args = [], input = []) {
  const files = [new File(input), new File([]), new File([])];
  const descriptors = files.map((file) => new OpenFile(file));
  const wasi = new WASI(["wasm", ...args], [], descriptors, { debug: false });
  const env = new Proxy({}, { get: (_, name) => () => assert.fail(`${name} is not in the module`) });
  try {
    wasi.start(await WebAssembly.instantiate(module, { env, wasi_snapshot_preview1: wasi.wasiImport }));
  } finally {
    process.stderr.write(files[2].data);
  }
  return linesOf(files[1].data);
}

const pinned = await compile("pinned");
const sheet = execFileSync(`${build}/dungeon-sheet`);
for (const game of readdirSync("games")) {
  const lines = linesOf(readFileSync(`games/${game}/tests/pinned.txt`));
  const printed = await run(pinned, [game, ...lines], sheet);
  const [got, pins] = [0, 1].map((side) => printed.filter((_, place) => place % 2 === side));
  assert.equal(pins.length, lines.length);
  assert.deepEqual(got, pins);
  console.log(`${game}: ${lines.length} pinned hashes agree`);
}

const terrain = linesOf(execFileSync(`${build}/voxel-probe`));
assert.ok(terrain.length > 1 && new Set(terrain).size === terrain.length, "each seed has a hash of its own");
assert.deepEqual(await run(await compile("voxel-probe")), terrain);
console.log(`voxel: ${terrain.length} terrain hashes agree`);
