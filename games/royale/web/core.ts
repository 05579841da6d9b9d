// The client's C++ (../client/exports.cpp), which decodes, predicts and interpolates.

import type { Action } from "#generated/parlor/royale/fb/action";
import * as fb from "#generated/royale_generated";
import { clamp } from "#web/base/clamp";
import type { Plain } from "#web/base/plain";
import type { Vector } from "#web/engine/input/device";
import { Wasm } from "#web/engine/wasm";
import { passMessage } from "#web/engine/wasm-bridge";

export { Action } from "#generated/parlor/royale/fb/action";

export type Frame = Plain<fb.FrameT, "result" | "ping">;
export type Scenery = Plain<fb.SceneryT>;
export type MatchInfo = Scenery["matchInfo"];
export type Hud = Frame["hud"];
export type Figure = Frame["figures"][number];
export type Effect = Frame["effects"][number];
export type Notice = Frame["notices"][number];
export type Rect = Scenery["walls"][number];

export interface Intent {
  walk: Vector;
  aim: Vector;
  firing: boolean;
}

interface Exports {
  receive(now: number): number;
  act(action: Action, argument: number, x: number, y: number): void;
  frame(now: number, walkX: number, walkY: number, aimX: number, aimY: number, firing: boolean): number;
  commands(): number;
}

export class Core {
  private constructor(private readonly wasm: Wasm<Exports>) {}

  static async start(module: WebAssembly.Module): Promise<Core> {
    return new Core(await Wasm.start<Exports>(module));
  }

  /** Returns the scenery if the message starts a match afresh. */
  receive(message: Uint8Array): Scenery | undefined {
    const table = passMessage(this.wasm, message, () => this.wasm.call.receive(performance.now()));
    return table && (fb.Scenery.getRootAsScenery(table).unpack() as Scenery);
  }

  act(action: Action, argument = 0, place: Vector = { x: 0, y: 0 }): void {
    this.wasm.call.act(action, argument, place.x, place.y);
  }

  frame(now: number, { walk, aim, firing }: Intent): Frame | undefined {
    const size = this.wasm.call.frame(now, walk.x, walk.y, aim.x, aim.y, firing);
    return size > 0 ? (fb.Frame.getRootAsFrame(this.wasm.takeTable(size)).unpack() as Frame) : undefined;
  }

  sendCommands(send: (message: Uint8Array) => void): void {
    this.wasm.takeEach(this.wasm.call.commands, send);
  }
}

export const weaponId = (matchInfo: MatchInfo, weapon: number): string => matchInfo.weapons[weapon]?.id ?? "";
export const itemId = (matchInfo: MatchInfo, item: number): string => matchInfo.items[item]?.id ?? "";
export const obstacleId = (matchInfo: MatchInfo, kind: number): string =>
  matchInfo.obstacleKinds[kind]?.id ?? "";

/** Beyond the map, it is the land at the nearest edge. */
export function landAt({ size, ground, matchInfo }: Scenery, { x, y }: Vector): number {
  const across = Math.round(size / matchInfo.tile);
  const tile = (px: number): number => clamp(Math.floor(px / matchInfo.tile), 0, across - 1);
  return ground[tile(y) * across + tile(x)] ?? 0;
}
