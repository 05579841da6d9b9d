import type { Vector } from "#web/base/vector";
import { drawText } from "#web/engine/drawing";
import { type Art, ink } from "./art";

interface Pose {
  alpha?: number;
  radians?: number;
  /** A negative x mirrors the sprite. */
  stretch?: Vector;
  /** The vertical anchor, from 0 at the top of the sprite to 1 at the bottom. */
  anchor?: number;
  /** How white, from 0 to 1. */
  flash?: number;
}

/** Drawing primitives for one canvas. */
export class Painter {
  constructor(
    readonly ctx: CanvasRenderingContext2D,
    private readonly art: Art,
  ) {}

  /** Draws nothing for an unknown name, which a replay may contain. */
  drawSprite(name: string, at: Vector, size: number, pose: Pose = {}): void {
    const { alpha = 1, radians = 0, stretch = { x: 1, y: 1 }, anchor = 0.5, flash = 0 } = pose;
    const { ctx } = this;
    const lay = (picture: HTMLCanvasElement | undefined, opacity: number): void => {
      ctx.globalAlpha = opacity;
      if (picture && opacity > 0) ctx.drawImage(picture, -size / 2, -size * anchor, size, size);
    };
    ctx.save();
    ctx.translate(at.x, at.y);
    ctx.rotate(radians);
    ctx.scale(stretch.x, stretch.y);
    lay(this.art.pictures.get(name), alpha);
    lay(this.art.silhouettes.get(name), alpha * flash);
    ctx.restore();
  }

  drawText(text: string, at: Vector, size: number, colour: string): void {
    drawText(this.ctx, text, at.x, at.y, { size, colour, outline: ink });
  }

  fill(path: Path2D, colour: string, alpha = 1): void {
    Object.assign(this.ctx, { fillStyle: colour, globalAlpha: alpha });
    this.ctx.fill(path);
    this.ctx.globalAlpha = 1;
  }

  stroke(path: Path2D, colour: string, lineWidth: number, alpha = 1, dashes: number[] = []): void {
    Object.assign(this.ctx, { strokeStyle: colour, lineWidth, globalAlpha: alpha });
    this.ctx.setLineDash(dashes);
    this.ctx.stroke(path);
    this.ctx.setLineDash([]);
    this.ctx.globalAlpha = 1;
  }
}

export const shifted = ({ x, y }: Vector, across: number, down: number): Vector => ({
  x: x + across,
  y: y + down,
});

export const lerp = (from: Vector, to: Vector, share: number): Vector =>
  shifted(from, (to.x - from.x) * share, (to.y - from.y) * share);

export function oval({ x, y }: Vector, across: number, down = across): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  return path;
}

export function polyline(...corners: Vector[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of corners) path.lineTo(x, y);
  if (corners.length > 2) path.closePath();
  return path;
}

export function rectangle(corner: Vector, width: number, height: number): Path2D {
  const path = new Path2D();
  path.rect(corner.x, corner.y, width, height);
  return path;
}
