// The beach, rivers, lakes, the sea and bridges.

import type { Context2D } from "#web/engine/drawing";
import type { MatchInfo, Rect } from "../client";
import type { Art } from "./art";
import { pathThrough, stretchesNear } from "./courses";
import { touches } from "./tile-cache";

const sand = "#d9c48c";
const foam = "#d8f1f2";
const beachWidth = 170;
const shallowsWidth = 190;

function stroke(ctx: Context2D, path: string, lineWidth: number, strokeStyle: string | CanvasPattern): void {
  Object.assign(ctx, { strokeStyle, lineWidth });
  ctx.stroke(new Path2D(path));
}

/** Each pass draws them all, so that those which meet merge. */
function paintInlandWater(
  ctx: Context2D,
  art: Art,
  { rivers, riverWidth, lakes }: MatchInfo,
  area: Rect,
): void {
  const courses = rivers.map(({ course }) => stretchesNear(course, area, riverWidth)).join("");
  const near = lakes.filter(({ centre: { x, y }, radius }) =>
    touches({ left: x, top: y, right: x, bottom: y }, area, radius + 40),
  );
  if (courses === "" && near.length === 0) return;
  for (const [widened, style] of [
    [32, sand],
    [8, foam],
    [0, art.pattern(ctx, "ground-water")],
  ] as const) {
    stroke(ctx, courses, riverWidth + 2 * widened, style);
    ctx.fillStyle = style;
    for (const { centre, radius } of near) {
      ctx.beginPath();
      ctx.arc(centre.x, centre.y, radius + widened, 0, 2 * Math.PI);
      ctx.fill();
    }
  }
}

function paintSea(ctx: Context2D, art: Art, { coast }: MatchInfo, shore: string, area: Rect): void {
  const sea = new Path2D(`${pathThrough(coast)}z`);
  const { a, e, f } = ctx.getTransform();
  if (shore === "" && ctx.isPointInPath(sea, a * area.left + e, a * area.top + f)) return;
  const reach = 1e5;
  sea.rect(-reach, -reach, 2 * reach, 2 * reach);
  ctx.save();
  ctx.clip(sea, "evenodd");
  ctx.fillStyle = art.pattern(ctx, "ground-sea");
  ctx.fillRect(area.left - 9, area.top - 9, area.right - area.left + 18, area.bottom - area.top + 18);
  stroke(ctx, shore, 2 * shallowsWidth, art.pattern(ctx, "ground-water"));
  stroke(ctx, shore, 30, foam);
  ctx.restore();
}

export function paintWater(ctx: Context2D, art: Art, matchInfo: MatchInfo, area: Rect): void {
  const { coast, bridges } = matchInfo;
  const shore = stretchesNear([...coast, ...coast.slice(0, 1)], area, shallowsWidth);
  if (shore !== "") stroke(ctx, shore, 2 * beachWidth, art.pattern(ctx, "ground-beach"));
  paintInlandWater(ctx, art, matchInfo, area);
  if (coast.length > 0) paintSea(ctx, art, matchInfo, shore, area);

  for (const { min, max } of bridges) {
    const sides = [max.x - min.x, max.y - min.y] as const;
    art.draw(ctx, ctx.getTransform().a, "bridge", (min.x + max.x) / 2, (min.y + max.y) / 2, {
      width: Math.max(...sides),
      height: Math.min(...sides),
      rotation: sides[0] < sides[1] ? Math.PI / 2 : 0,
    });
  }
}
