import type { Tile } from "#generated/calabash_generated";
import type { MatchInfo } from "../client";
import { type Art, ink } from "./art";
import { cell, type FieldCamera } from "./camera";
import { type Painter, polyline, rectangle } from "./painter";
import { drawFlatTiles, drawPlainGround, paletteOf } from "./scenery";

/** The background image extends this many cells beyond the grid. */
const border = 1;

/** The background and grid. Before the fight, the cells outside the player's home area are shaded. */
export function drawGround(
  painter: Painter,
  art: Art,
  camera: FieldCamera,
  matchInfo: MatchInfo,
  tiles: Tile[],
  preparing?: number,
): void {
  const { ctx } = painter;
  const { columns, rows, homeColumns } = matchInfo;
  ctx.save();
  ctx.rotate(camera.radians);
  ctx.scale(cell, cell);
  ctx.translate(-columns / 2, -rows / 2);
  const palette = paletteOf(matchInfo);
  if (palette) drawPlainGround(painter, matchInfo, palette);
  else ctx.drawImage(art.battlefield, -border, -border, columns + 2 * border, rows + 2 * border);

  const chequer = new Path2D();
  for (let y = 0; y < rows; ++y) {
    for (let x = y % 2; x < columns; x += 2) chequer.rect(x, y, 1, 1);
  }
  painter.fill(chequer, ink, 0.05);
  drawFlatTiles(painter, matchInfo, tiles);

  if (preparing !== undefined) {
    const shade = rectangle({ x: 0, y: 0 }, columns, rows);
    if (preparing >= 0) shade.rect(preparing === 0 ? homeColumns : columns, 0, -homeColumns, rows);
    painter.fill(shade, "#1c1440", 0.3);
    const x = preparing === 0 ? homeColumns : columns - homeColumns;
    if (preparing >= 0)
      painter.stroke(polyline({ x, y: 0 }, { x, y: rows }), "#fff", 0.08, 0.8, [0.25, 0.25]);
  }
  ctx.restore();
}
