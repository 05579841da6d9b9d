// There are three coordinate spaces. Board space is the simulation's px. View space is the camera's world: the board,
// rotated by a quarter turn if that fits better, in which sprites are drawn upright. Screen space is CSS px.

import { clamp } from "#web/base/clamp";
import type { Vector } from "#web/base/vector";
import { Camera } from "#web/engine/camera";
import type { Board, Cell } from "../client";

/** The margin around the board, in its px. Towers and the castle extend above their tiles. */
const margin = { side: 8, top: 34, bottom: 14 };
const largestScale = 1.6;
/** In screen px: the smallest tile that can be aimed at, and the size that a smaller one is zoomed to. */
const minTile = 20;
const zoomedTile = 44;

export class BoardCamera extends Camera {
  turned = false;

  constructor(
    public board: Board,
    private readonly mayTurn: boolean,
  ) {
    super();
  }

  /** The board's size in view space. */
  get size(): Vector {
    const { columns, rows, tileSize } = this.board;
    return { x: (this.turned ? rows : columns) * tileSize, y: (this.turned ? columns : rows) * tileSize };
  }

  fitBoard(viewport: Vector): void {
    this.turned = this.mayTurn && (viewport.x - viewport.y) * (this.board.columns - this.board.rows) < 0;
    const { side, top, bottom } = margin;
    const { x, y } = this.size;
    this.fit(viewport, { left: -side, top: -top, right: x + side, bottom: y + bottom }, largestScale);
  }

  /** Also keeps at least one row and one column of the board on the screen. */
  override pan(by: Vector): void {
    super.pan(by);
    const along = (axis: keyof Vector): number => {
      const slack = this.viewport[axis] / 2 / this.scale - this.board.tileSize;
      return clamp(this.centre[axis], -slack, this.size[axis] + slack);
    };
    this.centre = { x: along("x"), y: along("y") };
  }

  /** The cell in the middle of the screen. */
  get middle(): Cell {
    return this.cellAt({ x: this.viewport.x / 2, y: this.viewport.y / 2 }) ?? { column: 0, row: 0 };
  }

  /** The y of the screen's upper edge, in view space. */
  get top(): number {
    return this.centre.y - this.viewport.y / 2 / this.scale;
  }

  get isTooFar(): boolean {
    return this.board.tileSize * this.scale < minTile;
  }

  /** Zooms in until tiles can be aimed at. The cell stays where it is on the screen. */
  approach(cell: Cell): void {
    this.zoom(zoomedTile / (this.board.tileSize * this.scale), this.onScreen(cell));
  }

  /** Pans just enough to show a cell and its neighbours. */
  reveal(cell: Cell): void {
    const { x, y } = this.onScreen(cell);
    const room = 1.5 * this.board.tileSize * this.scale;
    this.pan({
      x: clamp(x, room, this.viewport.x - room) - x,
      y: clamp(y, room, this.viewport.y - room) - y,
    });
  }

  onScreen(cell: Cell): Vector {
    return this.toScreen(this.centreOf(cell));
  }

  heading({ x, y }: Vector): Vector {
    return this.turned ? { x: -y, y: x } : { x, y };
  }

  toView({ x, y }: Vector): Vector {
    return this.turned ? { x: this.size.x - y, y: x } : { x, y };
  }

  /** The nearest point of the view that is on the board, and at least `inset` from its edge. */
  within({ x, y }: Vector, inset: number): Vector {
    return { x: clamp(x, inset, this.size.x - inset), y: clamp(y, inset, this.size.y - inset) };
  }

  centreOf({ column, row }: Cell): Vector {
    return this.toView({ x: (column + 0.5) * this.board.tileSize, y: (row + 0.5) * this.board.tileSize });
  }

  /** The point of the board under a point of the screen, if there is one. */
  pointAt(point: Vector): Vector | undefined {
    const { x, y } = this.toWorld(point);
    return this.cellAt(point) && (this.turned ? { x: y, y: this.size.x - x } : { x, y });
  }

  cellAt(point: Vector): Cell | undefined {
    const { columns, rows, tileSize } = this.board;
    const { x, y } = this.toWorld(point);
    const [across, down] = [Math.floor(x / tileSize), Math.floor(y / tileSize)];
    const cell = this.turned ? { column: down, row: rows - 1 - across } : { column: across, row: down };
    return cell.column >= 0 && cell.column < columns && cell.row >= 0 && cell.row < rows ? cell : undefined;
  }

  /** The next cell in a direction of the screen, or the same one at an edge. */
  beside({ column, row }: Cell, { x, y }: Vector): Cell {
    return {
      column: clamp(column + (this.turned ? y : x), 0, this.board.columns - 1),
      row: clamp(row + (this.turned ? -x : y), 0, this.board.rows - 1),
    };
  }
}
