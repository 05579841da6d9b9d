import type { MatchInfo } from "../client";
import { type Art, ink } from "./art";
import { cell, type FieldCamera } from "./camera";
import { outline, type Pen, slab } from "./pen";

/** The painting reaches this many cells beyond the grid. */
const border = 1;

/** The painted field and its grid. Until the fight begins, what a side may not stand on is in shade. */
export function drawGround(
  pen: Pen,
  art: Art,
  camera: FieldCamera,
  matchInfo: MatchInfo,
  preparing?: number,
): void {
  const { brush } = pen;
  const { columns, rows, homeColumns } = matchInfo;
  brush.save();
  brush.rotate(camera.radians);
  brush.scale(cell, cell);
  brush.translate(-columns / 2, -rows / 2);
  brush.drawImage(art.battlefield, -border, -border, columns + 2 * border, rows + 2 * border);

  const chequer = new Path2D();
  for (let y = 0; y < rows; ++y) {
    for (let x = y % 2; x < columns; x += 2) chequer.rect(x, y, 1, 1);
  }
  pen.fill(chequer, ink, 0.05);

  if (preparing !== undefined) {
    const shade = slab({ x: 0, y: 0 }, columns, rows);
    if (preparing >= 0) shade.rect(preparing === 0 ? homeColumns : columns, 0, -homeColumns, rows);
    pen.fill(shade, "#1c1440", 0.3);
    const x = preparing === 0 ? homeColumns : columns - homeColumns;
    if (preparing >= 0) pen.stroke(outline({ x, y: 0 }, { x, y: rows }), "#fff", 0.08, 0.8, [0.25, 0.25]);
  }
  brush.restore();
}
