import type { Context2D } from "#web/engine/drawing";
import type { MatchInfo, Rect } from "../client";
import type { Art } from "./art";
import { pathThrough, stretchesNear } from "./courses";

export function paintRoads(ctx: Context2D, art: Art, { roads, roadWidth }: MatchInfo, area: Rect): void {
  const near = roads.filter(({ course }) => stretchesNear(course, area, roadWidth) !== "");
  if (near.length === 0) return;
  const surface = new Path2D(near.map(({ course }) => stretchesNear(course, area, roadWidth)).join(""));
  Object.assign(ctx, { strokeStyle: "#b9b4a4", lineWidth: roadWidth + 16 });
  ctx.stroke(surface);
  // Each covers the dashes of those before it, where they share a way. Dashes count from the start of a road.
  for (const { course } of near) {
    Object.assign(ctx, { strokeStyle: art.pattern(ctx, "ground-road"), lineWidth: roadWidth });
    ctx.stroke(new Path2D(stretchesNear(course, area, roadWidth)));
    Object.assign(ctx, { strokeStyle: "#d8d2ba", lineWidth: 7 });
    ctx.setLineDash([55, 75]);
    ctx.stroke(new Path2D(pathThrough(course)));
    ctx.setLineDash([]);
  }
}
