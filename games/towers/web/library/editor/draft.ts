// The map in the editor: its undo and redo history, and a copy in the browser, so that closing the editor loses nothing.

import { type Signal, signal } from "@preact/signals";
import { Tile } from "#generated/towers_generated";
import { stored } from "#web/base/stored";
import type { Board, Client } from "../../client";
import type { OwnMap } from "../own-maps";

export interface NamedBoard {
  board: Board;
  name: string;
}

const maxUndoSteps = 100;

/** By document, or "" for a new map. */
const unsaved = stored<Record<string, { text: string; name: string } | undefined>>("towers.drafts", {});

export const blankBoard = (client: Client, { columns, rows } = { columns: 14, rows: 7 }): Board =>
  client.resize(client.readMap(String(Tile.Grass)), columns, rows);

export const isBlank = ({ tiles, waves, coins }: Board): boolean =>
  tiles.every((tile) => tile === Tile.Grass) && waves.length === 0 && coins === 0;

export class Draft {
  readonly map: Signal<NamedBoard>;
  /** Each step holds what its change replaced, so undoing a stroke keeps a name that was typed since. */
  private history: Partial<NamedBoard>[];
  private undone: Partial<NamedBoard>[] = [];
  private readonly key: string;

  constructor(client: Client, original?: OwnMap) {
    this.key = original?.id ?? "";
    const board = original?.board ?? blankBoard(client);
    const saved = { board, name: board.title };
    const kept = unsaved.peek()[this.key];
    this.map = signal(kept ? { board: client.readMap(kept.text), name: kept.name } : saved);
    this.history = original && kept ? [saved] : [];
  }

  get canUndo(): boolean {
    return this.history.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  get hasUnsavedWork(): boolean {
    return unsaved.peek()[this.key] !== undefined && !isBlank(this.map.peek().board);
  }

  /** Starts a new undo step. */
  change(changes: Partial<NamedBoard>): void {
    this.history = [...this.history.slice(-maxUndoSteps), this.replacedBy(changes)];
    this.undone = [];
    this.amend(changes);
  }

  /** Adds to the current undo step. */
  amend(changes: Partial<NamedBoard>): void {
    const map = { ...this.map.peek(), ...changes };
    this.map.value = map;
    unsaved.value = { ...unsaved.peek(), [this.key]: { text: map.board.text, name: map.name } };
  }

  undo(): void {
    this.moveStep(this.history, this.undone);
  }

  redo(): void {
    this.moveStep(this.undone, this.history);
  }

  markSaved(): void {
    unsaved.value = { ...unsaved.peek(), [this.key]: undefined };
  }

  private replacedBy(changes: Partial<NamedBoard>): Partial<NamedBoard> {
    const before = this.map.peek();
    return "name" in changes ? before : { board: before.board };
  }

  private moveStep(from: Partial<NamedBoard>[], to: Partial<NamedBoard>[]): void {
    const step = from.pop();
    if (!step) return;
    to.push(this.replacedBy(step));
    this.amend(step);
  }
}
