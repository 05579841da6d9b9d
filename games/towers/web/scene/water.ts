// Ponds and rivers, and the bridges over them.
//
// A body of water is the union of rounded rectangles: one over each wet square, each wet pair and each wet block of
// four. Filling that union several times, further inset each time, gives the bank, the shallows and the deep.

import { Tile } from "#generated/towers_generated";
import { noise } from "#web/engine/drawing";
import { at, type Context2D, ink, outline } from "./art";
import type { BoardCamera } from "./camera";
import { eachSquare, nearestTile } from "./squares";
import type { Theme } from "./themes";

const blocks = [
  [1, 1],
  [2, 1],
  [1, 2],
  [2, 2],
] as const;

/** The way that a straight road runs, if it has water on both sides. */
function bridgeAt(camera: BoardCamera, x: number, y: number): "across" | "down" | undefined {
  const tile = nearestTile(camera, x, y);
  if (tile !== Tile.WestEast && tile !== Tile.NorthSouth) return undefined;
  const runsAcross = (tile === Tile.WestEast) !== camera.turned;
  const isWater = (side: number): boolean =>
    nearestTile(camera, runsAcross ? x : x + side, runsAcross ? y + side : y) === Tile.Water;
  if (!isWater(-1) || !isWater(1)) return undefined;
  return runsAcross ? "across" : "down";
}

/** Water at the board's edge runs on beyond it. */
export const isWet = (camera: BoardCamera, x: number, y: number): boolean =>
  nearestTile(camera, x, y) === Tile.Water || bridgeAt(camera, x, y) !== undefined;

export function paintWater(ctx: Context2D, camera: BoardCamera, theme: Theme): void {
  const side = camera.board.tileSize;
  const wet: { x: number; y: number }[] = [];
  eachSquare(camera, (x, y) => isWet(camera, x, y) && wet.push({ x, y }));
  const pools = wet.flatMap(({ x, y }) =>
    blocks
      .filter(([wide, high]) =>
        blocks.every(([i, j]) => i > wide || j > high || isWet(camera, x + i - 1, y + j - 1)),
      )
      .map(([wide, high]) => ({ x: x * side, y: y * side, width: wide * side, height: high * side })),
  );
  for (const [inset, colour] of [
    [-1, theme.bank],
    [4, theme.verge],
    [6, theme.shallows],
    [14, theme.water],
  ] as const) {
    ctx.fillStyle = colour;
    for (const { x, y, width, height } of pools) {
      ctx.beginPath();
      ctx.roundRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, 30 - inset);
      ctx.fill();
    }
  }
  ctx.beginPath();
  for (const { x, y } of wet) {
    for (const half of [0, 1]) {
      const [left, top] = [x + 0.25 + 0.25 * noise(x, y, 40 + half), y + 0.28 + 0.3 * half];
      const level = (top + 0.14 * noise(x, y, 42 + half)) * side;
      ctx.moveTo(left * side, level);
      for (const crest of [0, 10])
        ctx.quadraticCurveTo(left * side + crest + 5, level + 5, left * side + crest + 10, level);
    }
  }
  outline(ctx, theme.shallows, 2.2);
}

export function paintBridges(ctx: Context2D, camera: BoardCamera): void {
  const half = camera.board.tileSize / 2;
  const reach = 0.8 * half;
  eachSquare(camera, (x, y, centre) => {
    const way = bridgeAt(camera, x, y);
    if (!way) return;
    at(ctx, centre, () => {
      if (way === "down") ctx.rotate(Math.PI / 2);
      for (let plank = 0; plank < 8; ++plank) {
        ctx.beginPath();
        ctx.rect(-half + (plank * half) / 4, -reach, half / 4, 2 * reach);
        ctx.fillStyle = noise(x, y, plank) < 0.5 ? "#d2a366" : "#c4935a";
        ctx.fill();
        outline(ctx, "#8f6234", 1.3);
      }
      ctx.beginPath();
      for (const rail of [-reach, reach]) {
        ctx.moveTo(-half, rail);
        ctx.lineTo(half, rail);
      }
      outline(ctx, ink, 8);
      outline(ctx, "#9a6636", 4.5);
    });
  });
}
