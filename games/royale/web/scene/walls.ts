// Wall boxes overlap where they join. Drawing every box in one pass before the next pass merges their outlines.

import { type FillInput, Graphics } from "pixi.js";
import type { Scenery } from "../client";
import { type Art, outline, shade } from "./art";

/** A pass's inset from the left, top, right and bottom of each box. */
type Inset = [number, number, number, number];

function drawPass(
  graphics: Graphics,
  { walls }: Scenery,
  [left, top, right, bottom]: Inset,
  fill: FillInput,
): Graphics {
  for (const wall of walls) {
    graphics.roundRect(
      wall.left + left,
      wall.top + top,
      wall.right - wall.left - left - right,
      wall.bottom - wall.top - top - bottom,
      7 - Math.min(left, 5),
    );
  }
  return graphics.fill(fill);
}

export function drawWallShadows(scenery: Scenery): Graphics {
  return drawPass(new Graphics(), scenery, [4, 6, -13, -18], { color: shade, alpha: 0.26 });
}

export function drawWalls(art: Art, scenery: Scenery): Graphics {
  const graphics = new Graphics();
  drawPass(graphics, scenery, [-2, -2, -2, -2], outline);
  drawPass(graphics, scenery, [3, 3, 3, 3], 0x967648);
  drawPass(graphics, scenery, [3, 3, 9, 16], 0xf4e2b8);
  return drawPass(graphics, scenery, [7, 7, 9, 16], { texture: art.texture("wall"), textureSpace: "global" });
}
