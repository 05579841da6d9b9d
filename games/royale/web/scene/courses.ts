import type { Vector } from "#web/base/vector";
import type { Rect } from "../client";

export const pathThrough = (points: Vector[]): string =>
  `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;

/** The stretches of a line that come within `margin` of the area. Stroking all of a long line for each tile is slow. */
export function stretchesNear(points: Vector[], area: Rect, margin: number): string {
  let path = "";
  let isDrawing = false;
  for (const [i, to] of points.entries()) {
    const from = points[i - 1] ?? to;
    const isNear =
      Math.max(from.x, to.x) + margin > area.left &&
      Math.min(from.x, to.x) - margin < area.right &&
      Math.max(from.y, to.y) + margin > area.top &&
      Math.min(from.y, to.y) - margin < area.bottom;
    if (isNear) path += `${isDrawing ? "" : `M${from.x} ${from.y}`}L${to.x} ${to.y}`;
    isDrawing = isNear;
  }
  return path;
}
