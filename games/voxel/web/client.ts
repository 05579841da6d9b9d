// Calls the C++ in ../client, which knows the world, moves the player and hands out work.

import wasmUrl from "wasm:voxel";
import { Builder } from "flatbuffers";
import * as fb from "#generated/voxel_generated";
import type { Plain } from "#web/base/plain";
import type { Vector } from "#web/base/vector";
import { startWasm, WasmClient } from "#web/engine/wasm-bridge";
import { HorizonClient, type HorizonExports } from "./horizon-client";

export type Frame = Plain<fb.FrameT, "target" | "selection" | "paste" | "sign">;
export type Scenery = Plain<fb.SceneryT, "loadError">;
export type Model = Plain<fb.ModelT>;
export type Hud = Frame["hud"];
export type Report = Plain<fb.ReportT, keyof fb.ReportT>;
export type Place = Frame["eye"];

export interface Intent {
  /** In degrees, to the right and up. */
  look: Vector;
  /** To the right, and ahead. */
  walk: Vector;
  rise: number;
  hurry: boolean;
}

interface Exports extends HorizonExports {
  act(action: fb.Action, a: number, b: number, c: number): void;
  advance(
    seconds: number,
    right: number,
    up: number,
    x: number,
    y: number,
    rise: number,
    hurry: boolean,
  ): void;
  nextReport(): number;
  map(x: number, z: number, side: number, cell: number): number;
  nextJob(worker: number, workers: number): number;
  finishJob(x: number, z: number): number;
  itemModel(item: number): number;
  boxModel(): number;
  clipboardModel(): number;
  startRaster(): void;
  showColumn(): void;
  dropColumn(x: number, z: number): void;
  rasterize(): number;
  quadsDrawn(): number;
}

export class Client extends WasmClient<Scenery, Frame, Exports> {
  protected readonly tables = { matchInfo: fb.Scenery.getRootAsScenery, frame: fb.Frame.getRootAsFrame };
  readonly horizon = new HorizonClient(this.wasm);

  /** The host's last match info, as it came, for the workers. */
  matchInfoMessage: Uint8Array = new Uint8Array();

  static async start(): Promise<Client> {
    return new Client(await startWasm(wasmUrl));
  }

  override receive(message: Uint8Array): boolean {
    const isMatchInfo = super.receive(message);
    if (isMatchInfo) this.matchInfoMessage = message;
    return isMatchInfo;
  }

  act(action: fb.Action, a = 0, b = 0, c = 0, text = ""): void {
    this.wasm.write(new TextEncoder().encode(text));
    this.wasm.call.act(action, a, b, c);
  }

  /** The host's next, if there is one. */
  nextReport(): Report | undefined {
    const size = this.wasm.call.nextReport();
    return size > 0 ? (fb.Report.getRootAsReport(this.wasm.readTable(size)).unpack() as Report) : undefined;
  }

  /** A texture and a shade for each cell of a square, from its north-west corner. They are valid until the next call. */
  map(corner: Vector, side: number, cell: number): Uint16Array {
    const { buffer, byteOffset, length } = this.wasm.read(this.wasm.call.map(corner.x, corner.y, side, cell));
    return new Uint16Array(buffer, byteOffset, length / 2);
  }

  advance(seconds: number, { look, walk, rise, hurry }: Intent): void {
    this.wasm.call.advance(seconds, look.x, look.y, walk.x, walk.y, rise, hurry);
  }

  nextJob(worker: number, workers: number): Uint8Array | undefined {
    const size = this.wasm.call.nextJob(worker, workers);
    return size > 0 ? this.wasm.read(size).slice() : undefined;
  }

  /** Whether the mesh of that column is still wanted. */
  finishJob(x: number, z: number): boolean {
    return this.wasm.call.finishJob(x, z) !== 0;
  }

  itemModel(item: number): Model {
    return this.model(this.wasm.call.itemModel(item));
  }

  boxModel(): Model | undefined {
    const size = this.wasm.call.boxModel();
    return size > 0 ? this.model(size) : undefined;
  }

  /** It may be large, so it is not unpacked. It is valid until the next call. */
  clipboardModel(): fb.Model {
    return fb.Model.getRootAsModel(this.wasm.readTable(this.wasm.call.clipboardModel()));
  }

  // These are for scene/software-terrain.ts.

  startRaster(texels: Uint8Array): void {
    this.wasm.write(texels);
    this.wasm.call.startRaster();
  }

  showColumn(mesh: Uint8Array): void {
    this.wasm.write(mesh);
    this.wasm.call.showColumn();
  }

  dropColumn(x: number, z: number): void {
    this.wasm.call.dropColumn(x, z);
  }

  /** Two words for each pixel. They are valid until the next call. */
  rasterize(view: fb.RasterViewT): Uint32Array {
    const builder = new Builder();
    builder.finish(view.pack(builder));
    this.wasm.write(builder.asUint8Array());
    const { buffer, byteOffset, length } = this.wasm.read(this.wasm.call.rasterize());
    return new Uint32Array(buffer, byteOffset, length / 4);
  }

  quadsDrawn(): number {
    return this.wasm.call.quadsDrawn();
  }

  private model(size: number): Model {
    return fb.Model.getRootAsModel(this.wasm.readTable(size)).unpack() as Model;
  }
}
