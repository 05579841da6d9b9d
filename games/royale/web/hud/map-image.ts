// The map's static background, rendered once per match.

import { paint } from "#web/engine/drawing";
import { baseOf, lookOf } from "#web/engine/looks";
import { isIsland, landAt, type Rect, type Scenery } from "../client";
import { pathThrough } from "../scene/courses";

const pixelsPerTile = 10;
const grass = "#5f8d3f";
const landColours: Record<string, string> = {
  forest: "#3f6a3a",
  farm: "#a39a45",
  desert: "#c9a765",
  snow: "#b9cbd6",
  town: "#7f8d6c",
  port: "#7c8c9a",
  factory: "#75594a",
  mansion: "#2f7d55",
  hospital: "#9fcdb2",
  vault: "#8d87a3",
  beach: "#e6d9b0",
};
const roofColours: Record<string, string> = {
  cottage: "#c4633c",
  house: "#5f82bd",
  bunker: "#59625f",
  barn: "#9c3328",
  cabin: "#7a5230",
  warehouse: "#8d99a3",
  container: "#d98a2b",
  shop: "#d9b44a",
};
const landmarkColour = "#fff3d0";
const water = "#4a9fd0";

const colourOf = (
  group: string,
  id: string | undefined,
  builtIn: Record<string, string>,
): string | undefined => lookOf(group, id)?.tint || builtIn[baseOf(group, id)];

const mapImages = new WeakMap<Scenery, HTMLCanvasElement>();

function drawIsland(ctx: CanvasRenderingContext2D, { size, matchInfo }: Scenery): void {
  const { coast, lakes, roads, roadWidth, tile } = matchInfo;
  for (const { centre, radius } of lakes) {
    ctx.beginPath();
    ctx.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
    ctx.fill();
  }
  const sea = new Path2D(`${pathThrough(coast)}z`);
  Object.assign(ctx, { strokeStyle: "#e6d9b0", lineWidth: 3 * tile, fillStyle: "#2f7fb5" });
  ctx.stroke(sea);
  sea.rect(0, 0, size, size);
  ctx.fill(sea, "evenodd");
  Object.assign(ctx, { strokeStyle: "#4b4a4d", lineWidth: 0.8 * roadWidth });
  for (const { course } of roads) ctx.stroke(new Path2D(pathThrough(course)));
}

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
  ctx.strokeStyle = ctx.fillStyle = water;
  for (const { course } of matchInfo.rivers) ctx.stroke(new Path2D(pathThrough(course)));
  if (isIsland(matchInfo)) drawIsland(ctx, scenery);
  for (const { min, max } of matchInfo.bridges)
    fill({ left: min.x, top: min.y, right: max.x, bottom: max.y }, "#8a5a2c");
  for (const wall of walls) fill(wall, "#f6e6bd");
  ctx.lineWidth = tile / 3;
  ctx.strokeStyle = "#22201c";
  for (const { kind, roof } of buildings) {
    fill(roof, colourOf("buildings", matchInfo.buildingKinds[kind]?.id, roofColours) ?? landmarkColour);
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
