// Checks that a probe gives the same hashes natively, where it prints one a line for seeds from 0, and in
// WebAssembly, where it exports `probe(seed)`.
// Usage: node tests/same-in-wasm.mjs PROGRAM MODULE

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { WASI } from "@bjorn3/browser_wasi_shim";

const [program, module] = process.argv.slice(2);
const native = execFileSync(program, { encoding: "utf8" }).trim().split("\n").map(BigInt);
assert.ok(native.length > 1 && new Set(native).size === native.length, "each seed has a hash of its own");

const wasi = new WASI([], [], [], { debug: false });
const { instance } = await WebAssembly.instantiate(readFileSync(module), {
  wasi_snapshot_preview1: wasi.wasiImport,
});
wasi.initialize(instance);
assert.deepEqual(
  native.map((_, seed) => BigInt.asUintN(64, instance.exports.probe(seed))),
  native,
);
console.log(`${native.length} hashes agree`);
