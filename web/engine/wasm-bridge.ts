// The page's end of the export table in src/client/exports.cpp.

import type { ByteBuffer } from "flatbuffers";
import { t } from "../text/messages";
import type { GameClient, PredictionErrors } from "./frame-loop";
import { Wasm } from "./wasm";

interface ClientExports {
  matchInfo(): number;
  receive(now: number): number;
  frame(now: number): number;
  nextMessage(): number;
  errorCount(): number;
  errorDistance(): number;
  openSegment(codec: number): number;
  replayFrame(tick: number, jumped: boolean): number;
}

/** The values of `Client::Received`. */
const received = { malformed: 0, matchInfo: 1 };

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** Downloads and compiles a module, once. `url` is the value of a "wasm:" import. */
export function compileWasm(url: string): Promise<WebAssembly.Module> {
  const module = modules.get(url) ?? WebAssembly.compileStreaming(fetch(new URL(url, import.meta.url)));
  modules.set(url, module);
  return module;
}

export async function startWasm<Exports>(url: string): Promise<Wasm<Exports & ClientExports>> {
  return Wasm.start(await compileWasm(url));
}

/** A game's C++ `Client`. The game derives from it to name its two tables, and to call its own `Exports`. */
export abstract class WasmClient<Info, Frame, Exports> implements GameClient<Info, Frame> {
  /** The generated `getRootAs…` functions. */
  protected abstract readonly tables: Record<
    "matchInfo" | "frame",
    (bytes: ByteBuffer) => { unpack(): unknown }
  >;
  /** For a game with prediction: the unit that its C++ measures distances in. */
  protected readonly distanceUnit?: PredictionErrors["unit"];

  constructor(protected readonly wasm: Wasm<Exports & ClientExports>) {}

  matchInfo(): Info {
    return this.tables.matchInfo(this.wasm.readTable(this.wasm.call.matchInfo())).unpack() as Info;
  }

  receive(message: Uint8Array): boolean {
    this.wasm.write(message);
    const kind = this.wasm.call.receive(performance.now());
    if (kind === received.malformed) throw new Error(t("fault.message"));
    return kind === received.matchInfo;
  }

  frame(now: number): Frame | undefined {
    const size = this.wasm.call.frame(now);
    return size > 0 ? (this.tables.frame(this.wasm.readTable(size)).unpack() as Frame) : undefined;
  }

  sendMessages(send: (message: Uint8Array) => void): void {
    this.wasm.readEach(this.wasm.call.nextMessage, send);
  }

  predictionErrors(): PredictionErrors | undefined {
    const { call } = this.wasm;
    const unit = this.distanceUnit;
    return unit && { count: call.errorCount(), distance: call.errorDistance(), unit };
  }

  openSegment(segment: Uint8Array, codec: number): void {
    this.wasm.write(segment);
    if (!this.wasm.call.openSegment(codec)) throw new Error(t("fault.replay"));
  }

  replayFrame(tick: number, jumped: boolean): Frame {
    const size = this.wasm.call.replayFrame(tick, jumped);
    if (size === 0) throw new Error(t("fault.replay"));
    return this.tables.frame(this.wasm.readTable(size)).unpack() as Frame;
  }
}
