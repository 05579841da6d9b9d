import { type Context2D, paint } from "#web/engine/drawing";
import type { Rect } from "../client";
import type { Painter } from "./painter";

/** In pixels. */
const side = 256;

/** A part of the world that never changes. */
export interface StaticLayer {
  isOpaque: boolean;
  isEmpty?(area: Rect): boolean;
  /** The context is in world units. */
  paint(ctx: Context2D, area: Rect): void;
}

export const touches = (one: Rect, other: Rect, margin = 0): boolean =>
  one.left - margin < other.right &&
  one.right + margin > other.left &&
  one.top - margin < other.bottom &&
  one.bottom + margin > other.top;

/** Keeps a layer as square bitmaps: those on the screen, and a ring round them, which is painted one a frame. */
export class TileCache {
  /** Null for one with nothing on it. */
  private tiles = new Map<string, HTMLCanvasElement | null>();
  private scale = 0;

  constructor(
    private readonly painter: Painter,
    private readonly layer: StaticLayer,
  ) {}

  draw(): void {
    const { camera, cachedScale } = this.painter;
    const known = cachedScale === this.scale ? this.tiles : new Map();
    this.tiles = new Map();
    this.scale = cachedScale;
    const tileAt = (px: number, origin: number): number =>
      Math.floor((((px - origin) / camera.scale) * cachedScale) / side);
    const { origin, viewport } = camera;
    const [left, right] = [tileAt(-1, origin.x), tileAt(viewport.x + 1, origin.x)];
    const [top, bottom] = [tileAt(-1, origin.y), tileAt(viewport.y + 1, origin.y)];
    let mayPaintAhead = known.size > 0;
    for (let row = top - 2; row <= bottom + 2; ++row) {
      for (let column = left - 2; column <= right + 2; ++column) {
        const key = `${column} ${row}`;
        const beyond = Math.max(left - column, column - right, top - row, row - bottom);
        let tile: HTMLCanvasElement | null | undefined = known.get(key);
        if (tile === undefined && (beyond <= 0 || (beyond === 1 && mayPaintAhead))) {
          tile = this.paintTile(column, row);
          mayPaintAhead &&= tile === null;
        }
        if (tile !== undefined) this.tiles.set(key, tile);
        if (tile && beyond <= 0) this.painter.copy(tile, column * side, row * side);
      }
    }
  }

  private paintTile(column: number, row: number): HTMLCanvasElement | null {
    const { layer, scale } = this;
    const size = side / scale;
    const area = {
      left: column * size,
      top: row * size,
      right: (column + 1) * size,
      bottom: (row + 1) * size,
    };
    if (layer.isEmpty?.(area)) return null;
    const draw = (ctx: Context2D): void => {
      ctx.setTransform(scale, 0, 0, scale, -column * side, -row * side);
      ctx.lineJoin = ctx.lineCap = "round";
      layer.paint(ctx, area);
    };
    const tile = paint({ width: side, height: side }, 1, draw, { alpha: !layer.isOpaque });
    // A browser only records what is drawn on a canvas, until that is first used.
    this.painter.ctx.createPattern(tile, "no-repeat");
    return tile;
  }
}
