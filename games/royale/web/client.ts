// Calls the C++ in ../client, which decodes, predicts and interpolates.

import wasmUrl from "wasm:royale";
import type { Action } from "#generated/parlor/royale/fb/action";
import * as fb from "#generated/royale_generated";
import { clamp } from "#web/base/clamp";
import type { Plain } from "#web/base/plain";
import type { Vector } from "#web/base/vector";
import { startWasm, WasmClient } from "#web/engine/wasm-bridge";

export { Action } from "#generated/parlor/royale/fb/action";

type Missing = "result" | "ping" | "descent" | "scores" | "hill" | "holder" | "killer" | "plane";
export type Frame = Plain<fb.FrameT, Missing>;
export type Scenery = Plain<fb.SceneryT, "perk">;
export type MatchInfo = Scenery["matchInfo"];
export type Hud = Frame["hud"];
export type Figure = Frame["figures"][number];
export type Effect = Frame["effects"][number];
export type Notice = Frame["notices"][number];
export type Weapon = MatchInfo["weapons"][number];
export type Rect = Scenery["walls"][number];

export interface Intent {
  walk: Vector;
  aim: Vector;
  firing: boolean;
}

interface Exports {
  act(action: Action, argument: number, x: number, y: number): void;
  setControls(
    walkX: number,
    walkY: number,
    aimX: number,
    aimY: number,
    firing: boolean,
    autoPickup: boolean,
  ): void;
  playKillCam(playing: boolean): void;
  setCamera(following: number, x: number, y: number, zoomOut: number): void;
}

export class Client extends WasmClient<Scenery, Frame, Exports> {
  protected readonly tables = { matchInfo: fb.Scenery.getRootAsScenery, frame: fb.Frame.getRootAsFrame };
  protected override readonly distanceUnit = "px";

  static async start(): Promise<Client> {
    return new Client(await startWasm(wasmUrl));
  }

  act(action: Action, argument = 0, place: Vector = { x: 0, y: 0 }): void {
    this.wasm.call.act(action, argument, place.x, place.y);
  }

  setControls({ walk, aim, firing }: Intent, autoPickup: boolean): void {
    this.wasm.call.setControls(walk.x, walk.y, aim.x, aim.y, firing, autoPickup);
  }

  playKillCam(playing: boolean): void {
    this.wasm.call.playKillCam(playing);
  }

  /** For a replay. `following` is a player's index, or -1 for a free camera at `centre`. */
  setCamera(following: number, centre: Vector, zoomOut: number): void {
    this.wasm.call.setCamera(following, centre.x, centre.y, zoomOut);
  }
}

export const weaponId = (matchInfo: MatchInfo, weapon: number): string => matchInfo.weapons[weapon]?.id ?? "";
export const itemId = (matchInfo: MatchInfo, item: number): string => matchInfo.items[item]?.id ?? "";
export const obstacleId = (matchInfo: MatchInfo, kind: number): string =>
  matchInfo.obstacleKinds[kind]?.id ?? "";

export const isIsland = ({ coast }: MatchInfo): boolean => coast.length > 0;
/** Such a match has a clock, and no storm. */
export const hasRespawns = ({ goal }: MatchInfo): boolean => goal !== fb.Goal.Survive && goal !== fb.Goal.War;

/** Beyond the map, it is the land at the nearest edge. */
export function landAt({ size, ground, matchInfo }: Scenery, { x, y }: Vector): number {
  const across = Math.round(size / matchInfo.tile);
  const tile = (px: number): number => clamp(Math.floor(px / matchInfo.tile), 0, across - 1);
  return ground[tile(y) * across + tile(x)] ?? 0;
}
