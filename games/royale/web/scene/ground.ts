// The lands, their borders and their decals.

import type { Vector } from "#web/base/vector";
import { type Context2D, noise } from "#web/engine/drawing";
import { baseOf } from "#web/engine/looks";
import { landAt, type Rect, type Scenery } from "../client";
import type { Art } from "./art";

/** Decals are scattered over square plots of this side. */
const plotSize = 800;
const decalsPerPlot = 7;
const grassDecalKinds = 6;
const decalKinds = 3;
const patchKinds = 3;
const rimWidth = 7;

interface Tile extends Vector {
  land: number;
}

/** The centres of the squares of a grid that are within `margin` of the area. */
function squaresOver({ left, top, right, bottom }: Rect, size: number, margin: number): Vector[] {
  const first = (edge: number): number => (Math.floor((edge - margin) / size) + 0.5) * size;
  const centres: Vector[] = [];
  for (let y = first(top); y - size / 2 < bottom + margin; y += size) {
    for (let x = first(left); x - size / 2 < right + margin; x += size) centres.push({ x, y });
  }
  return centres;
}

export class Ground {
  constructor(
    private readonly art: Art,
    private readonly scenery: Scenery,
  ) {}

  paint(ctx: Context2D, area: Rect): void {
    const { tile } = this.scenery.matchInfo;
    const tiles = this.tilesOver(area, 2 * tile);
    const [lowest = 0, ...others] = [...new Set(tiles.map(({ land }) => land))].sort((a, b) => a - b);
    ctx.fillStyle = this.art.pattern(ctx, this.picture("ground", lowest));
    ctx.fillRect(
      area.left - tile,
      area.top - tile,
      area.right - area.left + 2 * tile,
      area.bottom - area.top + 2 * tile,
    );
    for (const land of others)
      this.paintLand(
        ctx,
        land,
        tiles.filter((one) => one.land === land),
      );
    for (const plot of squaresOver(area, plotSize, plotSize / 4)) this.scatter(ctx, plot);
  }

  private tilesOver(area: Rect, margin: number): Tile[] {
    const { scenery } = this;
    return squaresOver(area, scenery.matchInfo.tile, margin).map((at) => ({
      ...at,
      land: landAt(scenery, at),
    }));
  }

  /** A land with no texture of its own uses grass. */
  private picture(kind: "ground" | "decal", land: number): string {
    const own = this.scenery.matchInfo.lands[land]?.id;
    const id = kind === "ground" ? own : baseOf("lands", own);
    return this.art.drawings.has(kind === "ground" ? `ground-${id}` : `decal-${id}-0`)
      ? `${kind}-${id}`
      : kind;
  }

  /** Where two lands meet, the one with the higher index overlaps the other in circles with a darker rim. */
  private paintLand(ctx: Context2D, land: number, tiles: Tile[]): void {
    const { tile } = this.scenery.matchInfo;
    const steps = [-tile, 0, tile];
    const spills = ({ x, y }: Tile): boolean =>
      steps.some((dx) => steps.some((dy) => landAt(this.scenery, { x: x + dx, y: y + dy }) < land));
    const edge = tiles.filter(spills);
    const addScallops = (grown: number): void => {
      ctx.beginPath();
      for (const { x, y } of edge) {
        const radius = tile * (0.74 + 0.42 * noise(x, y, 1) ** 2) + grown;
        ctx.moveTo(x + radius, y);
        ctx.arc(x, y, radius, 0, 2 * Math.PI);
      }
    };
    const name = this.picture("ground", land);
    addScallops(rimWidth);
    ctx.fillStyle = this.art.pattern(ctx, name, "#d4d4cc");
    ctx.fill();
    addScallops(0);
    for (const { x, y } of tiles) ctx.rect(x - tile / 2, y - tile / 2, tile, tile);
    ctx.fillStyle = this.art.pattern(ctx, name);
    ctx.fill();
  }

  private scatter(ctx: Context2D, centre: Vector): void {
    const resolution = ctx.getTransform().a;
    let salt = 0;
    const draw = (): number => noise(centre.x, centre.y, ++salt);
    const spot = (spread: number): Vector => ({
      x: centre.x + (draw() - 0.5) * spread * plotSize,
      y: centre.y + (draw() - 0.5) * spread * plotSize,
    });
    const add = (name: string, kinds: number, { x, y }: Vector, rotation = 0): void =>
      this.art.draw(ctx, resolution, `${name}-${Math.floor(draw() * kinds)}`, x, y, { rotation });
    const plot = { left: centre.x, top: centre.y, right: centre.x, bottom: centre.y };
    const isGrass = ({ land }: Tile): boolean => this.picture("ground", land) === "ground";
    if (this.tilesOver(plot, plotSize / 2).every(isGrass) && draw() < 0.75)
      add("patch", patchKinds, spot(0.33), (Math.PI / 2) * Math.floor(draw() * 4));
    for (let i = 0; i < decalsPerPlot; ++i) {
      const at = spot(0.92);
      const name = this.picture("decal", landAt(this.scenery, at));
      add(name, name === "decal" ? grassDecalKinds : decalKinds, at);
    }
  }
}
