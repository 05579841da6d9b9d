// The static ground: the land around the board, grass, water, roads and obstacles.

import { Tile } from "#generated/towers_generated";
import { clamp } from "#web/base/clamp";
import type { Vector } from "#web/base/vector";
import { noise } from "#web/engine/drawing";
import { at, type Context2D, drawSprite, outline, oval } from "./art";
import type { BoardCamera } from "./camera";
import { cellsOf, eachSquare } from "./squares";
import { type Theme, themeOf } from "./themes";
import { isWet, paintBridges, paintWater } from "./water";

/** In screen px. */
const smallestDetailedTile = 20;

const obstacles: Partial<Record<Tile, string>> = {
  [Tile.Rock]: "rock",
  [Tile.Well]: "well",
  [Tile.House]: "house",
  [Tile.Log]: "log",
  [Tile.Hill]: "hill",
};

export const deviceSprites = new Map([
  [Tile.Keg, "device-keg"],
  [Tile.Geyser, "device-geyser"],
  [Tile.Totem, "device-totem"],
]);

const isEdge = ({ size }: BoardCamera, { x, y }: Vector): boolean =>
  x <= 0 || y <= 0 || x >= size.x || y >= size.y;

function paintChequers(ctx: Context2D, camera: BoardCamera): void {
  const side = camera.board.tileSize;
  ctx.fillStyle = "rgb(20 40 0 / 5%)";
  eachSquare(camera, (x, y, _centre, tile) => {
    if (tile !== undefined && (x + y) % 2 === 0) ctx.fillRect(x * side, y * side, side, side);
  });
}

function paintGrass(ctx: Context2D, camera: BoardCamera, theme: Theme): void {
  const side = camera.board.tileSize;
  eachSquare(camera, (x, y, centre) =>
    at(ctx, centre, () => {
      const spot = (salt: number): number => (noise(x, y, salt) - 0.5) * side * 0.8;
      ctx.globalAlpha = 0.5;
      oval(ctx, spot(1), spot(2), 16 + 22 * noise(x, y, 3), 9 + 10 * noise(x, y, 4), theme.light);
      ctx.globalAlpha = 1;
      ctx.beginPath();
      for (const salt of [5, 7]) {
        for (const lean of [-1, 0, 1]) {
          ctx.moveTo(spot(salt) + lean * 3, spot(salt + 1));
          ctx.lineTo(spot(salt) + lean * 5.5, spot(salt + 1) - 7 + 2 * Math.abs(lean));
        }
      }
      outline(ctx, theme.tuft, 1.8);
      if (noise(x, y, 9) < 0.4)
        for (const salt of [10, 12]) oval(ctx, spot(salt), spot(salt + 1), 2.4, 2.4, theme.flower);
    }),
  );
}

function paintRoad(ctx: Context2D, camera: BoardCamera, theme: Theme): void {
  const { roads, routes, tileSize } = camera.board;
  const runOn = (end: Vector, centre: Vector, times: number): void => {
    ctx.moveTo(end.x, end.y);
    ctx.lineTo(end.x + (end.x - centre.x) * times, end.y + (end.y - centre.y) * times);
  };
  ctx.beginPath();
  for (const bend of roads) {
    const [from, centre, to] = [camera.toView(bend.from), camera.toView(bend.centre), camera.toView(bend.to)];
    ctx.moveTo(from.x, from.y);
    ctx.arcTo(centre.x, centre.y, to.x, to.y, tileSize / 5);
    ctx.lineTo(to.x, to.y);
    for (const end of [from, to]) if (isEdge(camera, end)) runOn(end, centre, 60);
  }
  for (const { points } of routes) {
    const [doorstep, last] = points.slice(-2).map((point) => camera.toView(point));
    if (doorstep && last) runOn({ x: (doorstep.x + last.x) / 2, y: (doorstep.y + last.y) / 2 }, doorstep, 1);
  }
  outline(ctx, theme.tuft, tileSize * 0.82);
  outline(ctx, theme.verge, tileSize * 0.75);
  outline(ctx, theme.road, tileSize * 0.66);
  outline(ctx, "rgb(255 255 255 / 13%)", tileSize * 0.34);

  for (const { centre } of roads) {
    at(ctx, camera.toView(centre), () => {
      const spot = (salt: number): number => (noise(centre.x, centre.y, salt) - 0.5) * tileSize * 0.5;
      ctx.globalAlpha = 0.55;
      for (const salt of [1, 3, 5, 7])
        oval(ctx, spot(salt), spot(salt + 1), 1.5 + salt / 3, 1 + salt / 5, theme.verge);
    });
  }
}

/** The land beyond the board is overgrown, so that nobody tries to build there. */
function paintBackdrop(ctx: Context2D, camera: BoardCamera, theme: Theme): void {
  const { size, board, origin, scale } = camera;
  const gates = board.roads
    .flatMap(({ from, to }) => [camera.toView(from), camera.toView(to)])
    .filter((end) => isEdge(camera, end));
  const isRoad = (x: number, y: number): boolean =>
    gates.some((gate) => gate.x === clamp(x, 0, size.x) && gate.y === clamp(y, 0, size.y));
  eachSquare(camera, (x, y, centre, tile) => {
    if (tile !== undefined || isRoad(centre.x, centre.y) || isWet(camera, x, y)) return;
    // A tree would hide the square behind it, so only bushes grow in front of the board and the road.
    const behind = centre.y - board.tileSize;
    const low =
      camera.cellAt({ x: origin.x + centre.x * scale, y: origin.y + behind * scale }) ||
      isRoad(centre.x, behind);
    for (const salt of [20, 30]) {
      const random = (more: number): number => noise(x, y, salt + more);
      const front = salt === 30;
      if (front && random(0) > 0.6) continue;
      const name = low || front ? theme.bush : theme.backdrop[Math.floor(random(1) * theme.backdrop.length)];
      const growth = front ? 0.55 + 0.25 * random(4) : 0.95 + 0.25 * random(4);
      const across =
        (front ? 40 : 20) * (random(2) - 0.5) + (centre.x < 0 ? -12 : centre.x > size.x ? 12 : 0);
      drawSprite(ctx, name ?? "", centre.x + across, centre.y + (front ? 22 : 14 * random(3) - 6), growth);
    }
  });
}

function shadeBackdrop(ctx: Context2D, { size }: BoardCamera): void {
  ctx.beginPath();
  ctx.rect(-1e5, -1e5, 2e5, 2e5);
  ctx.roundRect(0, 0, size.x, size.y, 14);
  ctx.fillStyle = "rgb(12 30 34 / 42%)";
  ctx.fill("evenodd");
}

/** The context is in screen px. The castle is left out, since it shakes. */
export function paintGround(ctx: Context2D, camera: BoardCamera, { withDevices = true } = {}): void {
  const theme = themeOf(camera.board);
  ctx.fillStyle = theme.ground;
  ctx.fillRect(0, 0, camera.viewport.x, camera.viewport.y);
  at(ctx, camera.origin, () => {
    ctx.scale(camera.scale, camera.scale);
    ctx.lineCap = ctx.lineJoin = "round";
    // From afar, thousands of tufts and bushes are only noise, and slow to paint.
    const detailed = camera.board.tileSize * camera.scale >= smallestDetailedTile;
    if (detailed) paintGrass(ctx, camera, theme);
    paintChequers(ctx, camera);
    paintWater(ctx, camera, theme);
    paintRoad(ctx, camera, theme);
    paintBridges(ctx, camera);
    shadeBackdrop(ctx, camera);
    if (detailed) paintBackdrop(ctx, camera, theme);
    eachSquare(camera, (_x, _y, centre, tile = Tile.Grass) => {
      const device = withDevices ? deviceSprites.get(tile) : undefined;
      const name = tile === Tile.Bush ? theme.bush : (obstacles[tile] ?? device);
      if (name) drawSprite(ctx, name, centre.x, centre.y);
    });
  });
}

export const castlesOf = (camera: BoardCamera): Vector[] =>
  cellsOf(camera.board, Tile.Castle).map((cell) => camera.centreOf(cell));
