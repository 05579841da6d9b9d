import { signal } from "@preact/signals";
import type { Vector } from "#web/base/vector";
import { type Cell, sameCell } from "./client";
import type { BoardCamera } from "./scene/camera";

/** Where the player points, with the mouse, a finger or the keys. The keys move it between the tiles' centres. */
export class Cursor {
  readonly cell = signal<Cell | undefined>(undefined);
  /** In the board's px. */
  point: Vector | undefined;

  constructor(private readonly camera: BoardCamera) {}

  centreOf({ column, row }: Cell): Vector {
    const { tileSize } = this.camera.board;
    return { x: (column + 0.5) * tileSize, y: (row + 0.5) * tileSize };
  }

  put(cell: Cell | undefined, point = cell && this.centreOf(cell)): void {
    this.point = point;
    if (!sameCell(cell, this.cell.value)) this.cell.value = cell;
  }

  /** Puts it in the middle of the screen, unless it is on the board already. */
  show(): void {
    if (!this.cell.value) this.put(this.camera.middle);
  }

  /** `way` is a direction of the screen. */
  step(way: Vector): void {
    const from = this.cell.value;
    const cell = from ? this.camera.beside(from, way) : this.camera.middle;
    this.put(cell);
    this.camera.reveal(cell);
  }

  zoom(factor: number): void {
    this.camera.zoom(factor, this.camera.onScreen(this.cell.value ?? this.camera.middle));
  }
}
