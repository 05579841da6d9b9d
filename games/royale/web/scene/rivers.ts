import type { Context2D } from "#web/engine/drawing";
import type { MatchInfo } from "../client";
import type { Art } from "./art";

export function paintRivers(ctx: Context2D, art: Art, { rivers, riverWidth, bridges }: MatchInfo): void {
  // Each pass draws every river, so that rivers which cross merge.
  const courses = new Path2D(
    rivers.map(({ course }) => `M${course.map(({ x, y }) => `${x} ${y}`).join("L")}`).join(""),
  );
  const paintPass = (widened: number, strokeStyle: string | CanvasPattern): void => {
    Object.assign(ctx, { strokeStyle, lineWidth: riverWidth + widened });
    ctx.stroke(courses);
  };
  paintPass(64, "#d9c48c");
  paintPass(16, "#d8f1f2");
  paintPass(0, art.pattern(ctx, "ground-water"));

  for (const { min, max } of bridges) {
    const sides = [max.x - min.x, max.y - min.y] as const;
    art.draw(ctx, ctx.getTransform().a, "bridge", (min.x + max.x) / 2, (min.y + max.y) / 2, {
      width: Math.max(...sides),
      height: Math.min(...sides),
      rotation: sides[0] < sides[1] ? Math.PI / 2 : 0,
    });
  }
}
