import { Container, type FillInput, Graphics, Sprite } from "pixi.js";
import type { Vector } from "#web/base/vector";
import { noise } from "#web/engine/drawing";
import { landAt, type Scenery } from "../client";
import type { Renderer } from "./renderer";

const decalsPerPlot = 7;
const grassDecalKinds = 6;
const decalKinds = 3;
const patchKinds = 3;
/** The ground extends past the outer wall, by this many view widths. */
const viewsBeyondTheMap = 0.7;

interface Tile extends Vector {
  land: number;
}

/** The ground, in square plots that are built when they first come into view, each with its own decals. */
export class Ground {
  private readonly base = new Container();
  private readonly borders = new Container({ sortableChildren: true });
  private readonly scatters = new Container();
  readonly layer = new Container({ children: [this.base, this.borders, this.scatters] });
  private readonly plots: (Vector & { parts?: Container[] })[] = [];
  private readonly plotSize: number;

  constructor(
    private readonly renderer: Renderer,
    private readonly scenery: Scenery,
  ) {
    this.plotSize = renderer.art.texture("ground").width;
    const beyond = Math.ceil((viewsBeyondTheMap * scenery.matchInfo.viewWidth) / this.plotSize);
    const across = Math.ceil(scenery.size / this.plotSize) + 2 * beyond;
    const middle = (index: number): number => (index - beyond + 0.5) * this.plotSize;
    for (let index = 0; index < across * across; ++index)
      this.plots.push({ x: middle(index % across), y: middle(Math.floor(index / across)) });
  }

  update(): void {
    for (const plot of this.plots) {
      const visible = this.renderer.camera.sees(plot, this.plotSize * 0.6);
      if (visible) plot.parts ??= this.make(plot);
      for (const part of plot.parts ?? []) part.visible = visible;
    }
  }

  private make(centre: Vector): Container[] {
    const tiles = this.tilesOf(centre);
    const lands = [...new Set(tiles.map(({ land }) => land))];
    const tilesIn = (land: number): Tile[] => tiles.filter((tile) => tile.land === land);
    const base = lands.map((land) =>
      lands.length === 1 ? this.solidPlot(centre, land) : this.tiledPlot(land, tilesIn(land)),
    );
    const borders = lands.flatMap((land) => this.border(land, tilesIn(land)));
    for (const piece of base) this.base.addChild(piece);
    for (const piece of borders) this.borders.addChild(piece);
    return [...base, ...borders, this.scatters.addChild(this.scatter(centre, lands))];
  }

  private tilesOf(centre: Vector): Tile[] {
    const { tile } = this.scenery.matchInfo;
    const tiles: Tile[] = [];
    for (let y = centre.y - this.plotSize / 2 + tile / 2; y < centre.y + this.plotSize / 2; y += tile) {
      for (let x = centre.x - this.plotSize / 2 + tile / 2; x < centre.x + this.plotSize / 2; x += tile)
        tiles.push({ x, y, land: landAt(this.scenery, { x, y }) });
    }
    return tiles;
  }

  /** A land with no texture of its own uses grass. */
  private picture(kind: "ground" | "decal", land: number): string {
    const id = this.scenery.matchInfo.lands[land]?.id;
    return this.renderer.art.has(`ground-${id}`) ? `${kind}-${id}` : kind;
  }

  private fill(land: number, color = 0xffffff): FillInput {
    return {
      texture: this.renderer.art.texture(this.picture("ground", land)),
      textureSpace: "global",
      color,
    };
  }

  private solidPlot({ x, y }: Vector, land: number): Container {
    const texture = this.renderer.art.texture(this.picture("ground", land));
    return new Sprite({ texture, anchor: 0.5, blendMode: "none", x, y });
  }

  private tiledPlot(land: number, tiles: Tile[]): Container {
    const { tile } = this.scenery.matchInfo;
    const graphics = new Graphics({ blendMode: "none" });
    for (const { x, y } of tiles) graphics.rect(x - tile / 2, y - tile / 2, tile, tile);
    return graphics.fill(this.fill(land));
  }

  /** Where two lands meet, the one with the higher index overlaps the other in circles with a darker rim. */
  private border(land: number, tiles: Tile[]): Container[] {
    const { tile } = this.scenery.matchInfo;
    const steps = [-tile, 0, tile];
    const spills = ({ x, y }: Tile): boolean =>
      steps.some((dx) => steps.some((dy) => landAt(this.scenery, { x: x + dx, y: y + dy }) < land));
    const edge = tiles.filter(spills);
    if (edge.length === 0) return [];
    const scallops = (grown: number, colour: number, zIndex: number): Graphics => {
      const graphics = new Graphics({ zIndex });
      for (const { x, y } of edge) graphics.circle(x, y, tile * (0.74 + 0.42 * noise(x, y, 1) ** 2) + grown);
      return graphics.fill(this.fill(land, colour));
    };
    const rim = scallops(7, 0xd4d4cc, 2 * land);
    // The rim belongs only on the outside, so the land's own tiles are laid again over it.
    const cover = scallops(0, 0xffffff, 2 * land + 1);
    for (const { x, y } of edge) {
      for (const dx of steps) {
        for (const dy of steps) {
          const inner = { x: x + dx, y: y + dy, land };
          if (landAt(this.scenery, inner) === land && !spills(inner))
            cover.rect(inner.x - tile / 2, inner.y - tile / 2, tile, tile);
        }
      }
    }
    return [rim, cover.fill(this.fill(land))];
  }

  private scatter(centre: Vector, lands: number[]): Container {
    let salt = 0;
    const draw = (): number => noise(centre.x, centre.y, ++salt);
    const spot = (spread: number): Vector => ({
      x: centre.x + (draw() - 0.5) * spread * this.plotSize,
      y: centre.y + (draw() - 0.5) * spread * this.plotSize,
    });
    const plot = new Container();
    const add = (name: string, kinds: number, { x, y }: Vector): Sprite =>
      plot.addChild(this.renderer.art.sprite(`${name}-${Math.floor(draw() * kinds)}`, x, y));
    if (lands.every((land) => this.picture("ground", land) === "ground") && draw() < 0.75)
      add("patch", patchKinds, spot(0.33)).angle = 90 * Math.floor(draw() * 4);
    for (let i = 0; i < decalsPerPlot; ++i) {
      const at = spot(0.92);
      const name = this.picture("decal", landAt(this.scenery, at));
      add(name, name === "decal" ? grassDecalKinds : decalKinds, at);
    }
    return plot;
  }
}
