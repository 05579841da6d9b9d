// The static ground: a floor's layers of tiles, images and ornaments. All lengths are in cells.

import type { KnownCell, KnownMap } from "../known-map";
import { type FloorInfo, type Layer, plainLayer } from "../wire";
import { pixel } from "./marks";
import type { Context2D, Pictures } from "./pictures";

export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function areaOf(cells: KnownCell[]): Area {
  const [columns, rows] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [left, top] = [Math.min(...columns), Math.min(...rows)];
  return { left, top, width: Math.max(...columns) + 1 - left, height: Math.max(...rows) + 1 - top };
}

/** A canvas has Tiled's blend modes under the same names, but for one. */
const compositeOperation = (blend: string): GlobalCompositeOperation =>
  blend === "add" ? "lighter" : (blend as GlobalCompositeOperation);

function drawImage(ctx: Context2D, pictures: Pictures, floorInfo: FloorInfo, layer: Layer, area: Area): void {
  const image = pictures.whole(layer.image, layer.tint);
  const axes = layer.repeatsAcross ? (layer.repeatsDown ? "" : "-x") : layer.repeatsDown ? "-y" : undefined;
  const pattern = image && ctx.createPattern(image, axes === undefined ? "no-repeat" : `repeat${axes}`);
  if (!pattern) return;
  pattern.setTransform(new DOMMatrix().scale(1 / floorInfo.cellWidth, 1 / floorInfo.cellHeight));
  ctx.fillStyle = pattern;
  ctx.fillRect(area.left - layer.x, area.top - layer.y, area.width, area.height);
}

function drawOrnaments(ctx: Context2D, pictures: Pictures, layer: Layer, area: Area): void {
  for (const [number, { picture, x, y, turns }] of layer.ornaments.entries()) {
    const reach = pictures.reachOf(picture);
    const outside = (place: number, start: number, length: number): boolean =>
      place < start - reach || place > start + length + reach;
    if (outside(x, area.left, area.width) || outside(y, area.top, area.height)) continue;
    ctx.save();
    ctx.globalAlpha *= layer.opacities[number] ?? 1;
    ctx.translate(x, y);
    ctx.rotate(2 * Math.PI * turns);
    pictures.draw(ctx, picture, -0.5, -0.5, layer.tint);
    ctx.restore();
  }
}

/** Walls cast a shadow on the floor, and catch the light along their edge. */
function shadeWalls(ctx: Context2D, knownMap: KnownMap, cells: KnownCell[]): void {
  const isWall = (x: number, y: number): boolean => knownMap.at(x, y)?.wall === true;
  for (const { x, y, wall } of cells) {
    if (wall) continue;
    ctx.fillStyle = "#0005";
    if (isWall(x, y - 1)) ctx.fillRect(x, y, 1, 3 * pixel);
    if (isWall(x - 1, y)) ctx.fillRect(x, y, 2 * pixel, 1);
    ctx.fillStyle = "#ffffff40";
    if (isWall(x - 1, y)) ctx.fillRect(x - 2 * pixel, y, 2 * pixel, 1);
    if (isWall(x + 1, y)) ctx.fillRect(x + 1, y, 2 * pixel, 1);
    if (isWall(x, y + 1)) ctx.fillRect(x, y + 1, 1, 2 * pixel);
  }
}

export function drawGround(
  ctx: Context2D,
  pictures: Pictures,
  knownMap: KnownMap,
  cells: KnownCell[],
  area: Area,
): void {
  const { floorInfo } = knownMap;
  const fallback = ({ wall }: KnownCell): number => (wall ? floorInfo.plainWall : floorInfo.plainFloor);
  for (const cell of cells)
    if (cell.pictures.length === 0) pictures.draw(ctx, fallback(cell), cell.x, cell.y);
  const layers = floorInfo.layers.length > 0 ? floorInfo.layers : [plainLayer];
  layers.forEach((layer, number) => {
    ctx.save();
    ctx.globalAlpha = layer.opacity;
    if (layer.blend) ctx.globalCompositeOperation = compositeOperation(layer.blend);
    ctx.translate(layer.x, layer.y);
    if (layer.image > 0) drawImage(ctx, pictures, floorInfo, layer, area);
    drawOrnaments(ctx, pictures, layer, area);
    for (const cell of cells) {
      const id = cell.pictures[number];
      if (id) pictures.draw(ctx, pictures.or(id, fallback(cell)), cell.x, cell.y, layer.tint);
    }
    ctx.restore();
  });
  shadeWalls(ctx, knownMap, cells);
}
