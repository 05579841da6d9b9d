// Times the meshing workload as WebAssembly. See docs/performance.md.
// Usage: node games/voxel/bench/in-wasm.mjs MODULE

import { readFileSync } from "node:fs";
import { WASI } from "@bjorn3/browser_wasi_shim";

const wasi = new WASI([], [], [], { debug: false });
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {
  wasi_snapshot_preview1: wasi.wasiImport,
});
wasi.initialize(instance);
const { run, voxels } = instance.exports;
const quads = run();
const times = Array.from({ length: 100 }, () => {
  const start = performance.now();
  run();
  return performance.now() - start;
});
console.log(JSON.stringify({ mesh_ns_per_voxel: (1e6 * Math.min(...times)) / voxels(), quads }));
