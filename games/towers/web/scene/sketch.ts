// A side's board, small enough to show one for each rival.

import { Tile } from "#generated/towers_generated";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { openContext, paint } from "#web/engine/drawing";
import { fullDensity } from "#web/engine/quality";
import type { Board, Frame, MatchInfo } from "../client";
import { at, type Context2D, drawSprite, ink, outline, stampOval } from "./art";
import { cellsOf } from "./squares";
import { themeOf } from "./themes";

/** Every side has the same map, so they share one picture of it. */
const grounds = new WeakMap<Board, HTMLCanvasElement>();
/** In pixels. */
const groundSide = 320;

function paintPlainGround(ctx: Context2D, board: Board): void {
  const { columns, rows, tileSize, routes, entrances } = board;
  const theme = themeOf(board);
  ctx.fillStyle = theme.ground;
  ctx.fillRect(0, 0, columns * tileSize, rows * tileSize);
  const corners = (wanted: Tile): Vector[] =>
    cellsOf(board, wanted).map(({ column, row }) => ({ x: column * tileSize, y: row * tileSize }));
  ctx.beginPath();
  for (const { x, y } of corners(Tile.Water)) ctx.rect(x, y, tileSize, tileSize);
  ctx.fillStyle = theme.water;
  ctx.fill();
  ctx.beginPath();
  ctx.lineCap = ctx.lineJoin = "round";
  for (const { entrance, points } of routes) {
    const { x, y } = entrances[entrance]?.at ?? points[0] ?? { x: 0, y: 0 };
    ctx.moveTo(x, y);
    for (const point of points) ctx.lineTo(point.x, point.y);
  }
  outline(ctx, theme.verge, 0.7 * tileSize);
  outline(ctx, theme.road, 0.5 * tileSize);
  for (const corner of corners(Tile.Castle))
    at(ctx, corner, () => drawSprite(ctx, "castle", tileSize / 2, 0.7 * tileSize));
}

function groundOf(board: Board, size: { width: number; height: number }): HTMLCanvasElement {
  const resolution = groundSide / Math.max(size.width, size.height);
  const ground = grounds.get(board) ?? paint(size, resolution, (ctx) => paintPlainGround(ctx, board));
  grounds.set(board, ground);
  return ground;
}

/** The page must give the canvas its size in CSS: this sets its size in pixels to match. */
export function drawSketch(
  canvas: HTMLCanvasElement,
  { board, towers, enemies }: MatchInfo,
  sketch: Frame["sketches"][number],
): void {
  const width = Math.round(canvas.clientWidth * fullDensity());
  const height = Math.round(canvas.clientHeight * fullDensity());
  if (width === 0 || height === 0) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const ctx = openContext(canvas, { alpha: false });
  const size = { width: board.columns * board.tileSize, height: board.rows * board.tileSize };
  const scale = Math.min(width / size.width, height / size.height);
  ctx.fillStyle = themeOf(board).ground;
  ctx.fillRect(0, 0, width, height);
  at(ctx, { x: (width - scale * size.width) / 2, y: (height - scale * size.height) / 2 }, () => {
    ctx.scale(scale, scale);
    ctx.drawImage(groundOf(board, size), 0, 0, size.width, size.height);
    for (const { at: place, kind } of sketch.towers)
      drawSprite(ctx, `tower-${towers[kind]?.id}-1`, place.x, place.y, 1.15);
    const look = { colour: palette.value.bad, edge: { colour: ink, width: 7 } };
    for (const { at: place, kind } of sketch.enemies) {
      const radius = enemies[kind]?.boss ? 38 : 20;
      stampOval(ctx, place.x, place.y, { across: radius, down: radius, ...look });
    }
  });
}
