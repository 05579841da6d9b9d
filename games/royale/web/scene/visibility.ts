// Draws the visibility polygon that the C++ computes. It clips whatever moves, and what is outside it is darkened.

import type { Frame } from "../client";
import type { Painter } from "./painter";

export function litArea({ lit }: Frame): Path2D {
  const path = new Path2D();
  for (const { x, y } of lit) path.lineTo(x, y);
  path.closePath();
  return path;
}

export function drawShadows(painter: Painter, lit: Path2D): void {
  const hidden = painter.surroundings();
  hidden.addPath(lit);
  painter.ctx.fillStyle = "#111a2b75";
  painter.ctx.fill(hidden, "evenodd");
}
