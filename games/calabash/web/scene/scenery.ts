// The ground of each arena, and what lies flat on it.

import { Goal, Scenery, Tile } from "#generated/calabash_generated";
import type { Vector } from "#web/base/vector";
import type { MatchInfo } from "../client";
import { ink } from "./art";
import { oval, type Painter, polyline, rectangle } from "./painter";

interface Palette {
  ground: string;
  patch: string;
  edge: string;
  water: string;
  /** The sprite of its cover. */
  cover: string;
}

const rock = "cover-rock";
const palettes: Partial<Record<Scenery, Palette>> = {
  [Scenery.Meadow]: { ground: "#a3c763", patch: "#b9d172", edge: "#5f9a45", water: "#63bde8", cover: rock },
  [Scenery.Grove]: {
    ground: "#b4b578",
    patch: "#9cb06a",
    edge: "#466f3f",
    water: "#5cb5c9",
    cover: "cover-bamboo",
  },
  [Scenery.Pool]: { ground: "#9aa896", patch: "#aab39a", edge: "#4c5f5c", water: "#33607f", cover: rock },
  [Scenery.Cave]: {
    ground: "#9a8bb0",
    patch: "#8b7ea6",
    edge: "#3c2f58",
    water: "#6fd0dc",
    cover: "cover-crystal",
  },
  [Scenery.Furnace]: {
    ground: "#a8917f",
    patch: "#96806f",
    edge: "#4a3029",
    water: "#6aa9c4",
    cover: "cover-furnace",
  },
};

export const paletteOf = ({ scenario }: MatchInfo): Palette | undefined =>
  palettes[scenario?.scenery ?? Scenery.Field];
export const coverOf = (matchInfo: MatchInfo): string => paletteOf(matchInfo)?.cover ?? rock;

/** From 0 to 1, and always the same for a number. */
export const scatter = (number: number): number => Math.abs(Math.sin(number * 12.9898) * 43758.5453) % 1;

/** The cells that have one of these tiles. */
export function cellsWith(tiles: Tile[], columns: number, ...kinds: Tile[]): Vector[] {
  return tiles.flatMap((tile, i) =>
    kinds.includes(tile) ? [{ x: i % columns, y: Math.floor(i / columns) }] : [],
  );
}

// The painter of these is in field cells.

export function drawPlainGround(
  painter: Painter,
  { columns, rows }: MatchInfo,
  { ground, patch, edge }: Palette,
): void {
  const somewhere = (seed: number): Vector => ({ x: columns * scatter(seed), y: rows * scatter(seed + 0.5) });
  painter.fill(rectangle({ x: -columns, y: -rows }, 3 * columns, 3 * rows), edge);
  const field = rectangle({ x: 0, y: 0 }, columns, rows);
  painter.stroke(field, ink, 0.75, 0.25);
  painter.stroke(field, ground, 0.5);
  painter.fill(field, ground);
  painter.ctx.save();
  painter.ctx.clip(field);
  for (let i = 1; i <= 46; ++i)
    painter.fill(oval(somewhere(i), 0.7 + 1.3 * scatter(-i), 0.5 + scatter(-2 * i)), patch, 0.5);
  for (let i = 100; i < 260; ++i)
    painter.fill(oval(somewhere(i), 0.09, 0.05), i % 3 === 0 ? "#fff" : edge, 0.25);
  painter.ctx.restore();
}

function drawLiquid(painter: Painter, cells: Vector[], colour: string, shore: string, glint: string): void {
  const path = new Path2D();
  const blob = (x: number, y: number, radius: number): void => {
    const seed = x + 31 * y;
    path.addPath(
      oval(
        { x: x + 0.1 * scatter(seed) - 0.05, y: y + 0.1 * scatter(-seed) - 0.05 },
        radius + 0.09 * scatter(3 * seed),
      ),
    );
  };
  // A round blob for each cell, and one between neighbours, make one pool with an uneven shore.
  for (const { x, y } of cells) {
    const has = (right: number, down: number): boolean =>
      cells.some((one) => one.x === x + right && one.y === y + down);
    blob(x + 0.5, y + 0.5, 0.34);
    if (has(1, 0)) blob(x + 1, y + 0.5, 0.28);
    if (has(0, 1)) blob(x + 0.5, y + 1, 0.28);
    if (has(1, 0) && has(0, 1) && has(1, 1)) blob(x + 1, y + 1, 0.5);
  }
  painter.stroke(path, shore, 0.5);
  painter.stroke(path, colour, 0.32);
  painter.fill(path, colour);
  for (const { x, y } of cells) {
    const at = { x: x + 0.3 + 0.4 * scatter(x + 31 * y), y: y + 0.3 + 0.4 * scatter(y + 17 * x) };
    painter.stroke(oval(at, 0.2, 0.1), glint, 0.05, 0.55);
  }
}

export function drawFlatTiles(painter: Painter, matchInfo: MatchInfo, tiles: Tile[]): void {
  const { columns, rows, scenario } = matchInfo;
  const middle = { x: columns / 2, y: rows / 2 };
  if (scenario?.goal === Goal.Rescue)
    painter.stroke(polyline({ ...middle, x: 1.5 }, { ...middle, x: columns - 1.5 }), "#fff3d0", 0.9, 0.3);
  if (scenario?.goal === Goal.Shrine) painter.fill(oval(middle, scenario.radius), "#fff3d0", 0.3);
  drawLiquid(
    painter,
    cellsWith(tiles, columns, Tile.Water),
    paletteOf(matchInfo)?.water ?? "#63bde8",
    "#dfe6c8",
    "#fff",
  );
  drawLiquid(painter, cellsWith(tiles, columns, Tile.Lava), "#e8622a", "#5a3226", "#ffd65a");
}
