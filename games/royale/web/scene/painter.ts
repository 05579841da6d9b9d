// Draws in world units on the game's canvas. In software, copying a bitmap pixel for pixel is about ten times
// cheaper than scaling or turning it. So whatever stands still is painted once at the camera's scale, as a stamp or
// as a tile (tile-cache.ts), and copied to whole pixels from then on. While the camera zooms, those are stretched.

import type { Vector } from "#web/base/vector";
import { type Context2D, paint } from "#web/engine/drawing";
import { Surface } from "#web/engine/surface";
import { Art, applyTint, type Drawings, type Look } from "./art";
import { PlayerCamera } from "./camera";

/** Beyond this ratio between the camera's scale and the cached one, things are painted again even during a zoom. */
const maxStretch = 1.4;

/** A stamp's size must be given, and its anchor is its centre. */
export type StampLook = Required<Pick<Look, "width" | "height">> & Pick<Look, "rotation" | "alpha" | "tint">;

export class Painter {
  readonly camera = new PlayerCamera();
  readonly art: Art;
  readonly ctx: Context2D;
  /** The pixels per world unit of stamps and tiles. */
  cachedScale = 0;
  private scale = 0;
  private readonly surface: Surface;
  private readonly stamps = new Map<string, HTMLCanvasElement>();

  constructor(canvas: HTMLCanvasElement, drawings: Drawings) {
    this.surface = new Surface(canvas);
    this.ctx = this.surface.ctx;
    this.art = new Art(drawings);
  }

  /** Call it once the camera has moved. */
  beginFrame(): void {
    this.surface.beginFrame();
    const before = this.scale;
    this.scale = this.camera.scale * this.surface.density;
    const stretch = Math.max(this.scale / this.cachedScale, this.cachedScale / this.scale);
    if (stretch > maxStretch || (stretch > 1 && this.scale === before)) {
      this.cachedScale = this.scale;
      this.stamps.clear();
    }
    this.useWorldUnits();
  }

  /** For what moves or turns. It obeys the context's transform, so that sprites can be nested. */
  sprite(name: string, x: number, y: number, look?: Look): void {
    this.art.draw(this.ctx, this.cachedScale, name, x, y, look);
  }

  /** A soft shadow, which falls down and to the right. */
  shadow(x: number, y: number, radius: number, drop: number): void {
    this.sprite("shadow", x + 0.7 * drop, y + drop, { scale: radius / 29 });
  }

  /** For what stands still. Each size, rotation and tint is a bitmap of its own, so there must be few. */
  stamp(name: string, { x, y }: Vector, look: StampLook): void {
    const bitmap = this.stampOf(name, look);
    this.ctx.globalAlpha = look.alpha ?? 1;
    const corner = (centre: number, size: number): number => Math.round(centre * this.cachedScale - size / 2);
    this.copy(bitmap, corner(x, bitmap.width), corner(y, bitmap.height));
    this.ctx.globalAlpha = 1;
  }

  /** Draws a bitmap that was painted at `cachedScale`, at a place in its pixels from the world's origin. */
  copy(bitmap: HTMLCanvasElement, left: number, top: number): void {
    const { ctx, camera, surface } = this;
    const stretch = this.scale / this.cachedScale;
    const { x, y } = camera.origin;
    // Edges are rounded, not sizes, so that tiles still meet when they are stretched.
    const edge = (origin: number, pixels: number): number =>
      Math.round(origin * surface.density) + Math.round(pixels * stretch);
    const [from, to] = [
      { x: edge(x, left), y: edge(y, top) },
      { x: edge(x, left + bitmap.width), y: edge(y, top + bitmap.height) },
    ];
    ctx.resetTransform();
    ctx.drawImage(bitmap, from.x, from.y, to.x - from.x, to.y - from.y);
    this.useWorldUnits();
  }

  /** Calls `draw` with the context in CSS px. */
  onScreen(draw: (ctx: Context2D) => void): void {
    const { density } = this.surface;
    this.ctx.setTransform(density, 0, 0, density, 0, 0);
    draw(this.ctx);
    this.useWorldUnits();
  }

  /** A path round all that is on the screen. Add a shape, and fill it "evenodd" to cover what is outside that. */
  surroundings(): Path2D {
    const { centre, viewport, scale } = this.camera;
    const [width, height] = [(1.2 * viewport.x) / scale, (1.2 * viewport.y) / scale];
    const path = new Path2D();
    path.rect(centre.x - width / 2, centre.y - height / 2, width, height);
    return path;
  }

  private useWorldUnits(): void {
    const { x, y } = this.camera.origin;
    const { density } = this.surface;
    this.ctx.setTransform(this.scale, 0, 0, this.scale, x * density, y * density);
  }

  private stampOf(name: string, { width, height, rotation = 0, tint }: StampLook): HTMLCanvasElement {
    const key = `${name} ${width} ${height} ${rotation} ${tint}`;
    const known = this.stamps.get(key);
    if (known) return known;
    const [cos, sin] = [Math.abs(Math.cos(rotation)), Math.abs(Math.sin(rotation))];
    const pixels = (along: number, across: number): number =>
      Math.ceil(this.cachedScale * (along * cos + across * sin)) + 2;
    const size = { width: pixels(width, height), height: pixels(height, width) };
    const drawing = this.art.drawings.get(name);
    const bitmap = paint(size, 1, (ctx) => {
      if (!drawing) return;
      ctx.translate(size.width / 2, size.height / 2);
      ctx.rotate(rotation);
      ctx.scale((this.cachedScale * width) / drawing.width, (this.cachedScale * height) / drawing.height);
      ctx.translate(-drawing.width / 2, -drawing.height / 2);
      drawing.draw(ctx);
      if (tint) applyTint(ctx, tint, () => drawing.draw(ctx));
    });
    this.stamps.set(key, bitmap);
    return bitmap;
  }
}
