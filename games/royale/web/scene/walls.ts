// Wall boxes overlap where they join. Drawing every box in one pass before the next pass merges their outlines.

import type { Context2D } from "#web/engine/drawing";
import type { Rect, Scenery } from "../client";
import { type Art, outline, shade } from "./art";
import { type StaticLayer, touches } from "./tile-cache";

/** A pass's inset from the left, top, right and bottom of each box. */
type Inset = [number, number, number, number];

/** No pass reaches further outside a box. */
const overhang = 20;

const wallsIn = ({ walls }: Scenery, area: Rect): Rect[] =>
  walls.filter((wall) => touches(wall, area, overhang));

function paintPass(
  ctx: Context2D,
  walls: Rect[],
  [left, top, right, bottom]: Inset,
  fill: string | CanvasPattern,
): void {
  ctx.beginPath();
  for (const wall of walls) {
    ctx.roundRect(
      wall.left + left,
      wall.top + top,
      wall.right - wall.left - left - right,
      wall.bottom - wall.top - top - bottom,
      7 - Math.min(left, 5),
    );
  }
  ctx.fillStyle = fill;
  ctx.fill();
}

export function paintWallShadows(ctx: Context2D, scenery: Scenery, area: Rect): void {
  paintPass(ctx, wallsIn(scenery, area), [4, 6, -13, -18], `${shade}42`);
}

export const wallLayer = (art: Art, scenery: Scenery): StaticLayer => ({
  isOpaque: false,
  isEmpty: (area) => wallsIn(scenery, area).length === 0,
  paint(ctx, area) {
    const walls = wallsIn(scenery, area);
    paintPass(ctx, walls, [-2, -2, -2, -2], outline);
    paintPass(ctx, walls, [3, 3, 3, 3], "#967648");
    paintPass(ctx, walls, [3, 3, 9, 16], "#f4e2b8");
    paintPass(ctx, walls, [7, 7, 9, 16], art.pattern(ctx, "wall"));
  },
});
