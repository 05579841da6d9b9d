// The view as a grid of squares, which goes on beyond the board.

import type { Tile } from "#generated/towers_generated";
import { clamp } from "#web/base/clamp";
import type { Vector } from "#web/base/vector";
import type { Board, Cell } from "../client";
import type { BoardCamera } from "./camera";

/** The tile of a square or, beyond the board, of the nearest square on it. */
export function nearestTile({ board, turned }: BoardCamera, x: number, y: number): Tile | undefined {
  const column = clamp(turned ? y : x, 0, board.columns - 1);
  const row = clamp(turned ? board.rows - 1 - x : y, 0, board.rows - 1);
  return board.tiles[row * board.columns + column];
}

/** Calls `visit` for each square that is on the screen, from the back. Those beyond the board have no tile. */
export function eachSquare(
  camera: BoardCamera,
  visit: (x: number, y: number, centre: Vector, tile?: Tile) => void,
): void {
  const { origin, scale, viewport, board, size } = camera;
  const side = board.tileSize * scale;
  for (let y = Math.floor(-origin.y / side) - 1; (y - 1) * side + origin.y < viewport.y; ++y) {
    for (let x = Math.floor(-origin.x / side) - 1; (x - 1) * side + origin.x < viewport.x; ++x) {
      const centre = { x: (x + 0.5) * board.tileSize, y: (y + 0.5) * board.tileSize };
      const isOnBoard = x >= 0 && y >= 0 && centre.x < size.x && centre.y < size.y;
      visit(x, y, centre, isOnBoard ? nearestTile(camera, x, y) : undefined);
    }
  }
}

export function cellsOf({ tiles, columns }: Board, wanted: Tile): Cell[] {
  return tiles.flatMap((tile, place) =>
    tile === wanted ? [{ column: place % columns, row: Math.floor(place / columns) }] : [],
  );
}

/** The cell at a point in the board's px, or the nearest one. */
export function cellOf({ columns, rows, tileSize }: Board, { x, y }: Vector): Cell {
  return {
    column: clamp(Math.floor(x / tileSize), 0, columns - 1),
    row: clamp(Math.floor(y / tileSize), 0, rows - 1),
  };
}
