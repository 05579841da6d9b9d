import { ConsoleStdout, WASI } from "@bjorn3/browser_wasi_shim";
import { ByteBuffer } from "flatbuffers";

/** What src/core/port.cpp exports. */
interface Port {
  memory: WebAssembly.Memory;
  output(): number;
  inbox(size: number): number;
}

/** An instance of a game's C++. */
export class Wasm<Exports> {
  private constructor(readonly call: Exports & Port) {}

  static async start<Exports>(module: WebAssembly.Module): Promise<Wasm<Exports>> {
    const log = ConsoleStdout.lineBuffered((line) => console.error(line));
    const wasi = new WASI([], [], [log, log, log], { debug: false });
    const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi.wasiImport });
    wasi.initialize(instance as Parameters<WASI["initialize"]>[0]);
    return new Wasm(instance.exports as Exports & WebAssembly.Exports & Port);
  }

  /** For the next call to read. */
  put(bytes: Uint8Array): void {
    const address = this.call.inbox(bytes.length);
    new Uint8Array(this.call.memory.buffer).set(bytes, address);
  }

  /** What the last call yielded, given the size that it returned. It is good until the next call. */
  take(size: number): Uint8Array {
    return new Uint8Array(this.call.memory.buffer, this.call.output(), size);
  }

  takeTable(size: number): ByteBuffer {
    return new ByteBuffer(this.take(size));
  }

  /** Calls `next` until it yields nothing. */
  takeEach(next: () => number, use: (bytes: Uint8Array) => void): void {
    for (let size = next(); size > 0; size = next()) use(this.take(size));
  }
}
