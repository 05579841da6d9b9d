// Starts a WebAssembly module, and passes bytes in and out. Workers use it too, so it needs no page.

import { ByteBuffer } from "flatbuffers";

/** See src/client/exports.hpp. */
interface MemoryExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  outputAddress(): number;
  resizeInput(size: number): number;
}

/** The only system calls that a module imports: libc++ writes to stderr before it aborts. */
function systemCalls(memory: () => ArrayBuffer): WebAssembly.ModuleImports {
  const unsupported = (): number => 52; // ENOSYS
  return {
    fd_close: unsupported,
    fd_seek: unsupported,
    fd_write(_file: number, vectors: number, count: number, written: number): number {
      const words = new Uint32Array(memory());
      let total = 0;
      for (let at = vectors / 4; at < vectors / 4 + 2 * count; at += 2) {
        const bytes = new Uint8Array(memory(), words[at], words[at + 1]);
        if (bytes.length > 0) console.error(new TextDecoder().decode(bytes));
        total += bytes.length;
      }
      words[written / 4] = total;
      return 0;
    },
  };
}

/** An instance of a game's C++. */
export class Wasm<Exports> {
  private constructor(readonly call: Exports & MemoryExports) {}

  static async start<Exports>(module: WebAssembly.Module): Promise<Wasm<Exports>> {
    const imports = { wasi_snapshot_preview1: systemCalls(() => exports.memory.buffer) };
    const instance = await WebAssembly.instantiate(module, imports);
    const exports = instance.exports as Exports & WebAssembly.Exports & MemoryExports;
    exports._initialize();
    return new Wasm(exports);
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
