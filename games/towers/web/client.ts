// Calls the C++ in ../client, which decodes, interpolates, checks orders and reads maps.

import wasmUrl from "wasm:towers";
import * as fb from "#generated/towers_generated";
import type { Plain } from "#web/base/plain";
import { startWasm, WasmClient } from "#web/engine/wasm-bridge";

export type MatchInfo = Plain<fb.MatchInfoT>;
export type Board = MatchInfo["board"];
type TowerKind = MatchInfo["towers"][number];
export type Level = TowerKind["levels"][number];
export type Frame = Plain<fb.FrameT>;
export type Status = Frame["status"];
export type Tower = Frame["towers"][number];
export type Enemy = Frame["enemies"][number];
export type Unit = Frame["units"][number];
export type Bullet = Frame["bullets"][number];
export type Event = Frame["events"][number];
export type Trial = Plain<fb.TrialT>;

export interface Cell {
  column: number;
  row: number;
}

export interface Order extends Partial<Cell> {
  kind: fb.OrderKind;
  choice?: number;
  /** In the board's px. */
  x?: number;
  y?: number;
  amount?: number;
}

type OrderArguments = [kind: fb.OrderKind, ...numbers: number[]];

function argumentsOf({
  kind,
  column = 0,
  row = 0,
  choice = 0,
  x = 0,
  y = 0,
  amount = 0,
}: Order): OrderArguments {
  return [kind, column, row, choice, Math.round(x), Math.round(y), amount];
}

interface Exports {
  savedMap(): number;
  check(...order: OrderArguments): fb.Verdict;
  order(...order: OrderArguments): number;
  lookInReplay(side: number): void;
  trialRules(): void;
  beginTrial(): void;
  runTrial(steps: number): number;
  builtInMap(number: number): number;
  readMap(): number;
  paint(column: number, row: number, tile: fb.Tile, fromColumn: number, fromRow: number): number;
  resize(columns: number, rows: number): number;
}

export const sameCell = (a?: Cell, b?: Cell): boolean => a?.column === b?.column && a?.row === b?.row;

export class Client extends WasmClient<MatchInfo, Frame, Exports> {
  protected readonly tables = { matchInfo: fb.MatchInfo.getRootAsMatchInfo, frame: fb.Frame.getRootAsFrame };

  static async start(): Promise<Client> {
    return new Client(await startWasm(wasmUrl));
  }

  savedMap(saved: Uint8Array): Board | undefined {
    this.wasm.write(saved);
    const size = this.wasm.call.savedMap();
    return size > 0 ? this.readBoard(size) : undefined;
  }

  check(order: Order): fb.Verdict {
    return this.wasm.call.check(...argumentsOf(order));
  }

  encode(order: Order): Uint8Array {
    return this.wasm.read(this.wasm.call.order(...argumentsOf(order)));
  }

  lookInReplay(side: number): void {
    this.wasm.call.lookInReplay(side);
  }

  /** `rules` are the catalog's. */
  beginTrial(rules: number[], board: Board): void {
    this.wasm.write(Uint8Array.from(rules));
    this.wasm.call.trialRules();
    this.writeFile(board.text);
    this.wasm.call.beginTrial();
  }

  /** Nothing if the map has faults. */
  runTrial(steps: number): Trial | undefined {
    const size = this.wasm.call.runTrial(steps);
    return size > 0 ? (fb.Trial.getRootAsTrial(this.wasm.readTable(size)).unpack() as Trial) : undefined;
  }

  builtInMaps(): Board[] {
    const boards: Board[] = [];
    for (;;) {
      const size = this.wasm.call.builtInMap(boards.length);
      if (size === 0) return boards;
      boards.push(this.readBoard(size));
    }
  }

  readMap(file: Uint8Array | string): Board {
    this.writeFile(file);
    return this.readBoard(this.wasm.call.readMap());
  }

  paint(board: Board, tile: fb.Tile, at: Cell, from: Cell): Board {
    this.writeFile(board.text);
    return this.readBoard(this.wasm.call.paint(at.column, at.row, tile, from.column, from.row));
  }

  resize(board: Board, columns: number, rows: number): Board {
    this.writeFile(board.text);
    return this.readBoard(this.wasm.call.resize(columns, rows));
  }

  private writeFile(file: Uint8Array | string): void {
    this.wasm.write(typeof file === "string" ? new TextEncoder().encode(file) : file);
  }

  private readBoard(size: number): Board {
    return fb.Board.getRootAsBoard(this.wasm.readTable(size)).unpack() as Board;
  }
}
