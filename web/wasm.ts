import { ConsoleStdout, WASI } from "@bjorn3/browser_wasi_shim";

/** Starts a fresh instance of a game's C++, and returns its exports. */
export async function instantiate<Exports>(module: WebAssembly.Module): Promise<Exports> {
  const log = ConsoleStdout.lineBuffered((line) => console.error(line));
  const wasi = new WASI([], [], [log, log, log], { debug: false });
  const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi.wasiImport });
  wasi.initialize(instance as Parameters<WASI["initialize"]>[0]);
  return instance.exports as Exports;
}
