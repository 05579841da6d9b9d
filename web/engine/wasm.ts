// Starts a WebAssembly module, and passes bytes in and out. Workers use it too, so it needs no page.

import { ConsoleStdout, WASI } from "@bjorn3/browser_wasi_shim";
import { ByteBuffer } from "flatbuffers";

/** See src/client/exports.hpp. */
interface MemoryExports {
  memory: WebAssembly.Memory;
  outputAddress(): number;
  resizeInput(size: number): number;
}

/** An instance of a game's C++. */
export class Wasm<Exports> {
  private constructor(readonly call: Exports & MemoryExports) {}

  static async start<Exports>(module: WebAssembly.Module): Promise<Wasm<Exports>> {
    const log = ConsoleStdout.lineBuffered((line) => console.error(line));
    const wasi = new WASI([], [], [log, log, log], { debug: false });
    const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi.wasiImport });
    wasi.initialize(instance as Parameters<WASI["initialize"]>[0]);
    return new Wasm(instance.exports as Exports & WebAssembly.Exports & MemoryExports);
  }

  /** Sets the input of the next call. */
  write(bytes: Uint8Array): void {
    const address = this.call.resizeInput(bytes.length);
    new Uint8Array(this.call.memory.buffer).set(bytes, address);
  }

  /** The output of the last call, given the size that it returned. It is valid until the next call. */
  read(size: number): Uint8Array {
    return new Uint8Array(this.call.memory.buffer, this.call.outputAddress(), size);
  }

  readTable(size: number): ByteBuffer {
    return new ByteBuffer(this.read(size));
  }

  /** Calls `next` until it outputs nothing. */
  readEach(next: () => number, use: (bytes: Uint8Array) => void): void {
    for (let size = next(); size > 0; size = next()) use(this.read(size));
  }
}
