// Three spaces: the board's px; the view, which is the board after a quarter turn if that makes it larger, and
// in which everything is drawn upright; and the screen's CSS px.

import { clamp } from "#web/base/clamp";
import type { Vector } from "#web/engine/input/device";
import type { Board, Cell } from "../core";

/** Room round the board, in its px. Towers and the castle stand out above their tiles. */
const margin = { side: 8, top: 34, bottom: 14 };
const largestScale = 1.6;
/** In screen px: a tile too small to aim at, and the size that it is then brought up to. */
const tinyTile = 20;
const handyTile = 44;

export class Camera {
  turned = false;
  scale = 1;
  /** Of the view's corner, on the screen. */
  origin: Vector = { x: 0, y: 0 };
  screen: Vector = { x: 1, y: 1 };
  private fitted = 1;

  constructor(
    public board: Board,
    private readonly mayTurn: boolean,
  ) {}

  /** Of the board, in the view. */
  get size(): Vector {
    const { columns, rows, tileSize } = this.board;
    return { x: (this.turned ? rows : columns) * tileSize, y: (this.turned ? columns : rows) * tileSize };
  }

  fit(screen: Vector): void {
    this.screen = screen;
    const { columns, rows } = this.board;
    this.turned = this.mayTurn && (screen.x - screen.y) * (columns - rows) < 0;
    const { x, y } = this.size;
    this.fitted = Math.min(
      screen.x / (x + 2 * margin.side),
      screen.y / (y + margin.top + margin.bottom),
      largestScale,
    );
    this.scale = this.fitted;
    this.pan({ x: 0, y: 0 });
  }

  /** Keeps to the land that the widest view shows, and keeps some of the board on the screen. */
  pan(by: Vector): void {
    const zoomed = this.scale / this.fitted;
    const tile = this.board.tileSize * this.scale;
    const hold = (origin: number, size: number, screen: number, before: number, after: number): number => {
      const first = (zoomed * (screen - (size + after - before) * this.fitted)) / 2;
      const inView = clamp(origin, first - screen * (zoomed - 1), first);
      return clamp(inView, tile - size * this.scale, screen - tile);
    };
    this.origin = {
      x: hold(this.origin.x + by.x, this.size.x, this.screen.x, margin.side, margin.side),
      y: hold(this.origin.y + by.y, this.size.y, this.screen.y, margin.top, margin.bottom),
    };
  }

  zoom(factor: number, about: Vector): void {
    const scale = clamp(this.scale * factor, this.fitted, largestScale);
    const shrink = 1 - scale / this.scale;
    this.scale = scale;
    this.pan({ x: (about.x - this.origin.x) * shrink, y: (about.y - this.origin.y) * shrink });
  }

  /** The cell in the middle of the screen. */
  get middle(): Cell {
    return this.cellAt({ x: this.screen.x / 2, y: this.screen.y / 2 }) ?? { column: 0, row: 0 };
  }

  get isTooFar(): boolean {
    return this.board.tileSize * this.scale < tinyTile;
  }

  /** Zooms in until tiles can be aimed at. The cell stays where it is on the screen. */
  approach(cell: Cell): void {
    this.zoom(handyTile / (this.board.tileSize * this.scale), this.onScreen(cell));
  }

  /** Pans just enough to show a cell and its neighbours. */
  reveal(cell: Cell): void {
    const { x, y } = this.onScreen(cell);
    const room = 1.5 * this.board.tileSize * this.scale;
    this.pan({ x: clamp(x, room, this.screen.x - room) - x, y: clamp(y, room, this.screen.y - room) - y });
  }

  onScreen(cell: Cell): Vector {
    const { x, y } = this.centreOf(cell);
    return { x: this.origin.x + x * this.scale, y: this.origin.y + y * this.scale };
  }

  heading({ x, y }: Vector): Vector {
    return this.turned ? { x: -y, y: x } : { x, y };
  }

  place({ x, y }: Vector): Vector {
    return this.turned ? { x: this.size.x - y, y: x } : { x, y };
  }

  centreOf({ column, row }: Cell): Vector {
    return this.place({ x: (column + 0.5) * this.board.tileSize, y: (row + 0.5) * this.board.tileSize });
  }

  cellAt(point: Vector): Cell | undefined {
    const { columns, rows, tileSize } = this.board;
    const across = Math.floor((point.x - this.origin.x) / this.scale / tileSize);
    const down = Math.floor((point.y - this.origin.y) / this.scale / tileSize);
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
