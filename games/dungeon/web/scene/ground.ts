// What never moves: a floor's layers of tiles, images and ornaments. All lengths are in cells.

import type { Chart, KnownCell } from "../chart";
import { type Layer, plainLayer, type Stage } from "../wire";
import { pixel } from "./marks";
import type { Brush, Pictures } from "./pictures";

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

function drawImage(brush: Brush, pictures: Pictures, stage: Stage, layer: Layer, area: Area): void {
  const image = pictures.whole(layer.image, layer.tint);
  const axes = layer.repeatsAcross ? (layer.repeatsDown ? "" : "-x") : layer.repeatsDown ? "-y" : undefined;
  const pattern = image && brush.createPattern(image, axes === undefined ? "no-repeat" : `repeat${axes}`);
  if (!pattern) return;
  pattern.setTransform(new DOMMatrix().scale(1 / stage.cellWidth, 1 / stage.cellHeight));
  brush.fillStyle = pattern;
  brush.fillRect(area.left - layer.x, area.top - layer.y, area.width, area.height);
}

function drawOrnaments(brush: Brush, pictures: Pictures, layer: Layer, area: Area): void {
  for (const { picture, x, y, turns } of layer.ornaments) {
    const reach = pictures.reachOf(picture);
    const outside = (place: number, start: number, length: number): boolean =>
      place < start - reach || place > start + length + reach;
    if (outside(x, area.left, area.width) || outside(y, area.top, area.height)) continue;
    brush.save();
    brush.translate(x, y);
    brush.rotate(2 * Math.PI * turns);
    pictures.draw(brush, picture, -0.5, -0.5, layer.tint);
    brush.restore();
  }
}

/** Walls cast a shadow on the floor, and catch the light along their edge. */
function shadeWalls(brush: Brush, chart: Chart, cells: KnownCell[]): void {
  const isWall = (x: number, y: number): boolean => chart.at(x, y)?.wall === true;
  for (const { x, y, wall } of cells) {
    if (wall) continue;
    brush.fillStyle = "#0005";
    if (isWall(x, y - 1)) brush.fillRect(x, y, 1, 3 * pixel);
    if (isWall(x - 1, y)) brush.fillRect(x, y, 2 * pixel, 1);
    brush.fillStyle = "#ffffff40";
    if (isWall(x - 1, y)) brush.fillRect(x - 2 * pixel, y, 2 * pixel, 1);
    if (isWall(x + 1, y)) brush.fillRect(x + 1, y, 2 * pixel, 1);
    if (isWall(x, y + 1)) brush.fillRect(x, y + 1, 1, 2 * pixel);
  }
}

export function drawGround(
  brush: Brush,
  pictures: Pictures,
  chart: Chart,
  cells: KnownCell[],
  area: Area,
): void {
  const { stage } = chart;
  const standIn = ({ wall }: KnownCell): number => (wall ? stage.plainWall : stage.plainFloor);
  for (const cell of cells)
    if (cell.pictures.length === 0) pictures.draw(brush, standIn(cell), cell.x, cell.y);
  const layers = stage.layers.length > 0 ? stage.layers : [plainLayer];
  layers.forEach((layer, number) => {
    brush.save();
    brush.globalAlpha = layer.opacity;
    brush.translate(layer.x, layer.y);
    if (layer.image > 0) drawImage(brush, pictures, stage, layer, area);
    drawOrnaments(brush, pictures, layer, area);
    for (const cell of cells) {
      const id = cell.pictures[number];
      if (id) pictures.draw(brush, pictures.or(id, standIn(cell)), cell.x, cell.y, layer.tint);
    }
    brush.restore();
  });
  shadeWalls(brush, chart, cells);
}
