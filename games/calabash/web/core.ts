// The client's C++ (../client/exports.cpp), which decodes, predicts and interpolates.

import type { ByteBuffer } from "flatbuffers";
import * as fb from "#generated/calabash_generated";
import type { Plain } from "#web/base/plain";
import type { ReplayMoment } from "#web/engine/game";
import type { Vector } from "#web/engine/input/device";
import { Wasm } from "#web/engine/wasm";
import { passMessage, passSegment } from "#web/engine/wasm-bridge";

export type MatchInfo = Plain<fb.MatchInfoT>;
export type Fighter = MatchInfo["fighters"][number];
export type Skill = Fighter["skills"][number];
export type Frame = Plain<fb.FrameT, "unitPanel">;
export type Camp = Frame["camps"][number];
export type Figure = Frame["figures"][number];
export type Event = Frame["events"][number];
export type Zone = Event["zone"];

interface Exports {
  receive(now: number): number;
  pick(side: number, ready: boolean): void;
  select(now: number, unit: number): void;
  steerNext(now: number, backward: boolean): void;
  aimAtNearest(now: number): void;
  cast(now: number, slot: number): void;
  nudge(x: number, y: number): void;
  frame(now: number, walkX: number, walkY: number): number;
  message(): number;
  openSegment(codec: number): number;
  replayFrame(tick: number, jumped: boolean): number;
}

const matchInfoOf = (table: ByteBuffer): MatchInfo =>
  fb.MatchInfo.getRootAsMatchInfo(table).unpack() as MatchInfo;

export class Core {
  private constructor(private readonly wasm: Wasm<Exports>) {}

  static async start(module: WebAssembly.Module): Promise<Core> {
    return new Core(await Wasm.start<Exports>(module));
  }

  /** Returns the match info if the message starts a session afresh. */
  receive(message: Uint8Array): MatchInfo | undefined {
    const table = passMessage(this.wasm, message, () => this.wasm.call.receive(performance.now()));
    return table && matchInfoOf(table);
  }

  pick(side: number, cells: readonly Vector[], ready: boolean): void {
    this.wasm.put(Uint8Array.from(cells.flatMap(({ x, y }) => [x, y])));
    this.wasm.call.pick(side, ready);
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

  nudge({ x, y }: Vector): void {
    this.wasm.call.nudge(x, y);
  }

  frame(walk: Vector): Frame | undefined {
    const size = this.wasm.call.frame(performance.now(), walk.x, walk.y);
    return size > 0 ? this.takeFrame(size) : undefined;
  }

  sendMessages(send: (message: Uint8Array) => void): void {
    this.wasm.takeEach(this.wasm.call.message, send);
  }

  openSegment(segment: Uint8Array, codec: number): MatchInfo {
    return matchInfoOf(passSegment(this.wasm, segment, () => this.wasm.call.openSegment(codec)));
  }

  replayFrame({ tick, jumped }: ReplayMoment): Frame {
    return this.takeFrame(this.wasm.call.replayFrame(tick, jumped));
  }

  private takeFrame(size: number): Frame {
    return fb.Frame.getRootAsFrame(this.wasm.takeTable(size)).unpack() as Frame;
  }
}
