// The client's C++ (../client/exports.cpp), which decodes, interpolates, judges orders and reads maps.

import wasmUrl from "wasm:towers";
import type { ByteBuffer } from "flatbuffers";
import * as fb from "#generated/towers_generated";
import type { Plain } from "#web/base/plain";
import type { ReplayMoment } from "#web/engine/game";
import { Wasm } from "#web/engine/wasm";
import { passMessage, passSegment } from "#web/engine/wasm-bridge";

export type MatchInfo = Plain<fb.MatchInfoT>;
export type Board = MatchInfo["board"];
type TowerKind = MatchInfo["towers"][number];
export type Level = TowerKind["levels"][number];
export type Frame = Plain<fb.FrameT>;
export type Status = Frame["status"];
export type Tower = Frame["towers"][number];
export type Enemy = Frame["enemies"][number];
export type Bullet = Frame["bullets"][number];
export type Event = Frame["events"][number];

export interface Cell {
  column: number;
  row: number;
}

export interface Order extends Partial<Cell> {
  kind: fb.OrderKind;
  choice?: number;
}

interface Exports {
  receive(): number;
  openSegment(codec: number): number;
  openSavedGame(): number;
  frame(passedMs: number): number;
  replayFrame(tick: number, jumped: boolean): number;
  judge(kind: fb.OrderKind, column: number, row: number, choice: number): fb.Verdict;
  order(kind: fb.OrderKind, column: number, row: number, choice: number): number;
  builtInMap(number: number): number;
  readMap(): number;
  paint(column: number, row: number, brush: fb.Tile, fromColumn: number, fromRow: number): number;
  resize(columns: number, rows: number): number;
}

export const sameCell = (a?: Cell, b?: Cell): boolean => a?.column === b?.column && a?.row === b?.row;

let compiled: Promise<WebAssembly.Module> | undefined;

export function compile(): Promise<WebAssembly.Module> {
  compiled ??= WebAssembly.compileStreaming(fetch(new URL(wasmUrl, import.meta.url)));
  return compiled;
}

const matchInfoOf = (table: ByteBuffer): MatchInfo =>
  fb.MatchInfo.getRootAsMatchInfo(table).unpack() as MatchInfo;

export class Core {
  private constructor(private readonly wasm: Wasm<Exports>) {}

  static async start(): Promise<Core> {
    return new Core(await Wasm.start<Exports>(await compile()));
  }

  /** Returns the match info if the view starts the game afresh. */
  receive(view: Uint8Array): MatchInfo | undefined {
    const table = passMessage(this.wasm, view, this.wasm.call.receive);
    return table && matchInfoOf(table);
  }

  openSegment(segment: Uint8Array, codec: number): MatchInfo {
    return matchInfoOf(passSegment(this.wasm, segment, () => this.wasm.call.openSegment(codec)));
  }

  openSavedGame(saved: Uint8Array): MatchInfo | undefined {
    this.wasm.put(saved);
    const size = this.wasm.call.openSavedGame();
    return size > 0 ? matchInfoOf(this.wasm.takeTable(size)) : undefined;
  }

  frame(passedMs: number): Frame {
    return this.takeFrame(this.wasm.call.frame(passedMs));
  }

  replayFrame({ tick, jumped }: ReplayMoment): Frame {
    return this.takeFrame(this.wasm.call.replayFrame(tick, jumped));
  }

  judge({ kind, column = 0, row = 0, choice = 0 }: Order): fb.Verdict {
    return this.wasm.call.judge(kind, column, row, choice);
  }

  encode({ kind, column = 0, row = 0, choice = 0 }: Order): Uint8Array {
    return this.wasm.take(this.wasm.call.order(kind, column, row, choice));
  }

  builtInMaps(): Board[] {
    const boards: Board[] = [];
    for (;;) {
      const size = this.wasm.call.builtInMap(boards.length);
      if (size === 0) return boards;
      boards.push(this.takeBoard(size));
    }
  }

  readMap(file: Uint8Array | string): Board {
    this.putFile(file);
    return this.takeBoard(this.wasm.call.readMap());
  }

  paint(board: Board, brush: fb.Tile, at: Cell, from: Cell): Board {
    this.putFile(board.text);
    return this.takeBoard(this.wasm.call.paint(at.column, at.row, brush, from.column, from.row));
  }

  resize(board: Board, columns: number, rows: number): Board {
    this.putFile(board.text);
    return this.takeBoard(this.wasm.call.resize(columns, rows));
  }

  private putFile(file: Uint8Array | string): void {
    this.wasm.put(typeof file === "string" ? new TextEncoder().encode(file) : file);
  }

  private takeBoard(size: number): Board {
    return fb.Board.getRootAsBoard(this.wasm.takeTable(size)).unpack() as Board;
  }

  private takeFrame(size: number): Frame {
    return fb.Frame.getRootAsFrame(this.wasm.takeTable(size)).unpack() as Frame;
  }
}
