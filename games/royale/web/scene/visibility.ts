// Draws the visibility polygon that the C++ computes. It clips whatever moves, and what is outside it is darkened.

import type { Vector } from "#web/base/vector";
import type { Frame } from "../client";
import type { Painter } from "./painter";

export function polygon(points: Vector[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  path.closePath();
  return path;
}

/** Nothing if there are no shadows, as in the air. */
export function litArea({ lit, peeks }: Frame): Path2D | undefined {
  if (lit.length === 0) return undefined;
  const path = polygon(lit);
  for (const { outline } of peeks) path.addPath(polygon(outline));
  return path;
}

export function drawShadows(painter: Painter, lit: Path2D): void {
  const hidden = painter.surroundings();
  hidden.addPath(lit);
  painter.ctx.fillStyle = "#111a2b75";
  painter.ctx.fill(hidden, "evenodd");
}
