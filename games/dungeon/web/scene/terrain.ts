// What covers the floor, and the fire and gas above it.
//
// Water, oil, ice and chasms are pools. A pool's tile is its seamless sprite, cut to shape by which of the eight cells
// round it are the same pool: each texel's depth inside the pool's rounded outline says whether it is clear, on the
// rim, or left alone. Each shape is painted once.

import { paint } from "#web/engine/drawing";
import type { KnownCell, KnownMap } from "../known-map";
import { Ground } from "../wire";
import { pixel } from "./marks";
import type { Context2D, Pictures } from "./pictures";

export const groundSprites: Record<Ground, string> = {
  [Ground.Plain]: "",
  [Ground.Grass]: "grass",
  [Ground.Oil]: "oil",
  [Ground.Water]: "water",
  [Ground.Ice]: "ice",
  [Ground.Web]: "web",
  [Ground.Chasm]: "chasm",
  [Ground.Door]: "door",
  [Ground.OpenDoor]: "open-door",
  [Ground.LockedDoor]: "locked-door",
  [Ground.Gate]: "gate",
};
const rims: Partial<Record<Ground, string>> = {
  [Ground.Oil]: "#6b5a78",
  [Ground.Water]: "#8cc4ee",
  [Ground.Ice]: "#eefaff",
  [Ground.Chasm]: "#8a84a0",
};
/** The far wall of a chasm, from its rim down. */
const cliff = ["#4a435e", "#3a344c", "#2b2639", "#1d1928"];
const side = 1 / pixel;
const radius = 7;

type Joins = (across: number, down: number) => boolean;

function depthAt(x: number, y: number, joins: Joins): number {
  const [across, down] = [x < side / 2 ? -1 : 1, y < side / 2 ? -1 : 1];
  const [dx, dy] = [Math.min(x + 0.5, side - x - 0.5), Math.min(y + 0.5, side - y - 0.5)];
  if (joins(across, 0) && joins(0, down)) return joins(across, down) ? side : Math.hypot(dx, dy);
  if (joins(across, 0)) return dy;
  if (joins(0, down)) return dx;
  return radius - Math.hypot(Math.max(0, radius - dx), Math.max(0, radius - dy));
}

export class Terrain {
  private readonly tiles = new Map<number, HTMLCanvasElement>();

  constructor(private readonly pictures: Pictures) {}

  drawCover(ctx: Context2D, knownMap: KnownMap, cells: KnownCell[]): void {
    const { pictures } = this;
    for (const cell of cells) {
      if (cell.ground === Ground.Plain) continue;
      const sprite = pictures.named(groundSprites[cell.ground]);
      if (!rims[cell.ground]) pictures.draw(ctx, sprite, cell.x, cell.y);
      else if (pictures.or(sprite, 0))
        ctx.drawImage(this.poolTile(knownMap, cell, sprite), cell.x, cell.y, 1, 1);
    }
  }

  /** Only what is in sight, since both move on. */
  drawFireAndGas(ctx: Context2D, cells: KnownCell[], clock: number): void {
    const { pictures } = this;
    for (const { x, y, fire, gas, visible } of cells) {
      if (visible && fire > 0)
        pictures.draw(ctx, pictures.named(Math.floor(6 * clock + x + y) % 2 ? "fire-2" : "fire"), x, y);
      if (!visible || gas === 0) continue;
      ctx.globalAlpha = Math.min(0.85, 0.4 + 0.07 * gas);
      pictures.draw(
        ctx,
        pictures.named("gas"),
        x + pixel * Math.sin(1.5 * clock + y),
        y + pixel * Math.cos(clock + x),
      );
      ctx.globalAlpha = 1;
    }
  }

  private poolTile(knownMap: KnownMap, cell: KnownCell, sprite: number): HTMLCanvasElement {
    const joins: Joins = (across, down) =>
      (knownMap.at(cell.x + across, cell.y + down) ?? cell).ground === cell.ground;
    let key: number = cell.ground;
    for (let i = 0; i < 9; ++i) key = 2 * key + Number(joins((i % 3) - 1, Math.floor(i / 3) - 1));
    const tile = this.tiles.get(key) ?? this.paintPool(cell.ground, sprite, joins);
    this.tiles.set(key, tile);
    return tile;
  }

  private paintPool(ground: Ground, sprite: number, joins: Joins): HTMLCanvasElement {
    return paint({ width: 1, height: 1 }, side, (ctx) => {
      this.pictures.draw(ctx, sprite, 0, 0);
      ctx.resetTransform();
      for (let x = 0; x < side; ++x) {
        let belowRim = cliff.length;
        for (let y = 0; y < side; ++y) {
          const depth = depthAt(x, y, joins);
          belowRim = depth < 2 ? -1 : belowRim + 1;
          const colour = depth < 2 ? rims[ground] : ground === Ground.Chasm && cliff[belowRim];
          if (colour) Object.assign(ctx, { fillStyle: colour }).fillRect(x, y, 1, 1);
          if (depth < 1) ctx.clearRect(x, y, 1, 1);
        }
      }
    });
  }
}
