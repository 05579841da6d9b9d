// The map's static background, rendered once per match.

import { paint } from "#web/engine/drawing";
import { baseOf, lookOf } from "#web/engine/looks";
import { landAt, type Rect, type Scenery } from "../client";

const pixelsPerTile = 10;
const grass = "#5f8d3f";
const landColours: Record<string, string> = {
  forest: "#3f6a3a",
  farm: "#a39a45",
  desert: "#c9a765",
  snow: "#b9cbd6",
  town: "#7f8d6c",
};
const roofColours: Record<string, string> = { house: "#5f82bd", bunker: "#59625f", barn: "#9c3328" };

const colourOf = (
  group: string,
  id: string | undefined,
  builtIn: Record<string, string>,
): string | undefined => lookOf(group, id)?.tint || builtIn[baseOf(group, id)];

const mapImages = new WeakMap<Scenery, HTMLCanvasElement>();

function draw(ctx: CanvasRenderingContext2D, scenery: Scenery): void {
  const { size, walls, buildings, matchInfo } = scenery;
  const { tile } = matchInfo;
  const fill = ({ left, top, right, bottom }: Rect, colour: string): void => {
    ctx.fillStyle = colour;
    ctx.fillRect(left, top, right - left, bottom - top);
  };
  for (let y = 0; y < size; y += tile) {
    for (let x = 0; x < size; x += tile) {
      const land = matchInfo.lands[landAt(scenery, { x, y })]?.id ?? "";
      fill(
        { left: x, top: y, right: x + tile, bottom: y + tile },
        colourOf("lands", land, landColours) ?? grass,
      );
    }
  }
  ctx.lineJoin = ctx.lineCap = "round";
  ctx.lineWidth = matchInfo.riverWidth;
  ctx.strokeStyle = "#4a9fd0";
  for (const { course } of matchInfo.rivers)
    ctx.stroke(new Path2D(`M${course.map(({ x, y }) => `${x} ${y}`).join("L")}`));
  for (const { min, max } of matchInfo.bridges)
    fill({ left: min.x, top: min.y, right: max.x, bottom: max.y }, "#8a5a2c");
  for (const wall of walls) fill(wall, "#f6e6bd");
  ctx.lineWidth = tile / 3;
  ctx.strokeStyle = "#22201c";
  for (const { kind, roof } of buildings) {
    fill(roof, colourOf("buildings", matchInfo.buildingKinds[kind]?.id, roofColours) ?? "#c4633c");
    ctx.strokeRect(roof.left, roof.top, roof.right - roof.left, roof.bottom - roof.top);
  }
}

export function mapImageOf(scenery: Scenery): HTMLCanvasElement {
  const { size, matchInfo } = scenery;
  const image =
    mapImages.get(scenery) ??
    paint({ width: size, height: size }, pixelsPerTile / matchInfo.tile, (ctx) => draw(ctx, scenery));
  mapImages.set(scenery, image);
  return image;
}
