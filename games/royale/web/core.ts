// The client's C++ (../client/exports.cpp), which decodes, predicts and interpolates.

import { ByteBuffer } from "flatbuffers";
import type { Action } from "#generated/parlor/royale/fb/action";
import * as fb from "#generated/royale_generated";
import type { Vector } from "#shell/input/device";
import type { Plain } from "#shell/plain";
import { instantiate } from "#shell/wasm";

export { Action } from "#generated/parlor/royale/fb/action";

export type Frame = Plain<fb.FrameT, "result" | "ping">;
export type Scenery = Plain<fb.SceneryT>;
export type Briefing = Scenery["briefing"];
export type Hud = Frame["hud"];
export type Figure = Frame["figures"][number];
export type Effect = Frame["effects"][number];
export type Notice = Frame["notices"][number];

export interface Intent {
  walk: Vector;
  aim: Vector;
  firing: boolean;
}

interface Exports {
  memory: WebAssembly.Memory;
  output(): number;
  inbox(size: number): number;
  receive(now: number): number;
  act(action: Action, argument: number, x: number, y: number): void;
  frame(now: number, walkX: number, walkY: number, aimX: number, aimY: number, firing: boolean): number;
  commands(): number;
}

export class Core {
  private constructor(private readonly wasm: Exports) {}

  static async start(module: WebAssembly.Module): Promise<Core> {
    return new Core(await instantiate<Exports>(module));
  }

  /** Returns the scenery if the message starts a match afresh. */
  receive(message: Uint8Array): Scenery | undefined {
    const address = this.wasm.inbox(message.length);
    new Uint8Array(this.wasm.memory.buffer).set(message, address);
    const size = this.wasm.receive(performance.now());
    if (size < 0) throw new Error("the host sent a message that this page cannot read");
    return size > 0
      ? (fb.Scenery.getRootAsScenery(new ByteBuffer(this.output(size))).unpack() as Scenery)
      : undefined;
  }

  act(action: Action, argument = 0, place: Vector = { x: 0, y: 0 }): void {
    this.wasm.act(action, argument, place.x, place.y);
  }

  frame(now: number, { walk, aim, firing }: Intent): Frame | undefined {
    const size = this.wasm.frame(now, walk.x, walk.y, aim.x, aim.y, firing);
    return size > 0
      ? (fb.Frame.getRootAsFrame(new ByteBuffer(this.output(size))).unpack() as Frame)
      : undefined;
  }

  sendCommands(send: (message: Uint8Array) => void): void {
    for (let size = this.wasm.commands(); size > 0; size = this.wasm.commands()) send(this.output(size));
  }

  private output(size: number): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, this.wasm.output(), size);
  }
}

export const weaponId = (briefing: Briefing, weapon: number): string => briefing.weapons[weapon]?.id ?? "";
export const itemId = (briefing: Briefing, item: number): string => briefing.items[item]?.id ?? "";
export const obstacleId = (briefing: Briefing, kind: number): string =>
  briefing.obstacleKinds[kind]?.id ?? "";
