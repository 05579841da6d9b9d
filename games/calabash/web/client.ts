// Calls the C++ in ../client, which decodes, predicts and interpolates.

import wasmUrl from "wasm:calabash";
import * as fb from "#generated/calabash_generated";
import type { Plain } from "#web/base/plain";
import type { Vector } from "#web/base/vector";
import { startWasm, WasmClient } from "#web/engine/wasm-bridge";

export type MatchInfo = Plain<fb.MatchInfoT, "scenario">;
export type Scenario = NonNullable<MatchInfo["scenario"]>;
export type Fighter = MatchInfo["fighters"][number];
export type Skill = Fighter["skills"][number];
export type Frame = Plain<fb.FrameT, "unitPanel" | "aim">;
export type Person = Frame["people"][number];
export type Camp = Frame["camps"][number];
export type Figure = Frame["figures"][number];
export type Event = Frame["events"][number];
export type Zone = Event["zone"];

interface Exports {
  pick(side: number, ready: boolean, hero: number): void;
  select(now: number, unit: number): void;
  steerNext(now: number, backward: boolean): void;
  aimAtNearest(now: number): void;
  cast(now: number, slot: number): void;
  point(how: fb.Pointing, x: number, y: number): void;
  hold(slot: number): void;
  dodge(now: number, x: number, y: number): void;
  giveOrder(now: number, kind: fb.OrderKind): void;
  nudge(x: number, y: number): void;
  setWalk(x: number, y: number): void;
}

export class Client extends WasmClient<MatchInfo, Frame, Exports> {
  protected readonly tables = { matchInfo: fb.MatchInfo.getRootAsMatchInfo, frame: fb.Frame.getRootAsFrame };
  protected override readonly distanceUnit = "cells";

  static async start(): Promise<Client> {
    return new Client(await startWasm(wasmUrl));
  }

  pick(side: number, cells: readonly Vector[], ready: boolean, hero = -1): void {
    this.wasm.write(Uint8Array.from(cells.flatMap(({ x, y }) => [x, y])));
    this.wasm.call.pick(side, ready, hero);
  }

  /** Takes control of a friend, or shoots at a foe. */
  select(unit: number): void {
    this.wasm.call.select(performance.now(), unit);
  }

  steerNext({ backward }: { backward: boolean }): void {
    this.wasm.call.steerNext(performance.now(), backward);
  }

  aimAtNearest(): void {
    this.wasm.call.aimAtNearest(performance.now());
  }

  cast(slot: number): void {
    this.wasm.call.cast(performance.now(), slot);
  }

  /** Where the next skill or order goes. */
  point(how: fb.Pointing, { x, y }: Vector = { x: 0, y: 0 }): void {
    this.wasm.call.point(how, x, y);
  }

  /** Shows a skill's area, or with no slot stops showing it. */
  hold(slot = -1): void {
    this.wasm.call.hold(slot);
  }

  dodge({ x, y }: Vector): void {
    this.wasm.call.dodge(performance.now(), x, y);
  }

  giveOrder(kind: fb.OrderKind): void {
    this.wasm.call.giveOrder(performance.now(), kind);
  }

  nudge({ x, y }: Vector): void {
    this.wasm.call.nudge(x, y);
  }

  setWalk({ x, y }: Vector): void {
    this.wasm.call.setWalk(x, y);
  }

  /** Commands are stamped with the current time, so a frame must not be given an earlier one. */
  override frame(): Frame | undefined {
    return super.frame(performance.now());
  }
}
