// The page's C++ (../client/exports.cpp), which knows the world, moves the player and hands out work.

import * as fb from "#generated/voxel_generated";
import type { Plain } from "#web/base/plain";
import type { Vector } from "#web/engine/input/device";
import { Wasm } from "#web/engine/wasm";
import { passMessage } from "#web/engine/wasm-bridge";
import type { Action } from "./wire";

export type Frame = Plain<fb.FrameT, "target" | "selection">;
export type Scenery = Plain<fb.SceneryT, "loadError">;
export type Model = Plain<fb.ModelT>;
export type Hud = Frame["hud"];
export type Place = Frame["eye"];

export interface Intent {
  /** In degrees, to the right and up. */
  look: Vector;
  /** To the right, and ahead. */
  walk: Vector;
  rise: number;
  hurry: boolean;
}

interface Exports {
  receive(): number;
  act(action: Action, a: number, b: number, c: number): void;
  advance(
    seconds: number,
    right: number,
    up: number,
    x: number,
    y: number,
    rise: number,
    hurry: boolean,
  ): void;
  frame(): number;
  request(): number;
  job(worker: number, workers: number): number;
  finish(x: number, z: number): number;
  item_model(item: number): number;
  box_model(): number;
}

export class Core {
  private constructor(private readonly wasm: Wasm<Exports>) {}

  static async start(module: WebAssembly.Module): Promise<Core> {
    return new Core(await Wasm.start<Exports>(module));
  }

  /** Returns the scenery if the message starts a visit afresh. */
  receive(message: Uint8Array): Scenery | undefined {
    const table = passMessage(this.wasm, message, this.wasm.call.receive);
    return table && (fb.Scenery.getRootAsScenery(table).unpack() as Scenery);
  }

  act(action: Action, a = 0, b = 0, c = 0): void {
    this.wasm.call.act(action, a, b, c);
  }

  advance(seconds: number, { look, walk, rise, hurry }: Intent): void {
    this.wasm.call.advance(seconds, look.x, look.y, walk.x, walk.y, rise, hurry);
  }

  frame(): Frame {
    return fb.Frame.getRootAsFrame(this.wasm.takeTable(this.wasm.call.frame())).unpack() as Frame;
  }

  sendRequests(send: (message: Uint8Array) => void): void {
    this.wasm.takeEach(this.wasm.call.request, send);
  }

  job(worker: number, workers: number): Uint8Array | undefined {
    const size = this.wasm.call.job(worker, workers);
    return size > 0 ? this.wasm.take(size).slice() : undefined;
  }

  /** Whether the mesh of that column is still wanted. */
  finish(x: number, z: number): boolean {
    return this.wasm.call.finish(x, z) !== 0;
  }

  itemModel(item: number): Model {
    return this.model(this.wasm.call.item_model(item));
  }

  boxModel(): Model | undefined {
    const size = this.wasm.call.box_model();
    return size > 0 ? this.model(size) : undefined;
  }

  private model(size: number): Model {
    return fb.Model.getRootAsModel(this.wasm.takeTable(size)).unpack() as Model;
  }
}
