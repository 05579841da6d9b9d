import { drawText } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";
import { type Art, ink } from "./art";

interface Pose {
  alpha?: number;
  radians?: number;
  /** Negative across is a mirror image. */
  stretch?: Vector;
  /** How far down the picture the point is that goes at the place given. */
  anchor?: number;
  /** How white, from 0 to 1. */
  flash?: number;
}

/** A canvas, with the few strokes that the scene is made of. */
export class Pen {
  constructor(
    readonly brush: CanvasRenderingContext2D,
    private readonly art: Art,
  ) {}

  /** A replay may name a picture that there is none of, which is left out. */
  stamp(name: string, at: Vector, size: number, pose: Pose = {}): void {
    const { alpha = 1, radians = 0, stretch = { x: 1, y: 1 }, anchor = 0.5, flash = 0 } = pose;
    const { brush } = this;
    const lay = (picture: HTMLCanvasElement | undefined, opacity: number): void => {
      brush.globalAlpha = opacity;
      if (picture && opacity > 0) brush.drawImage(picture, -size / 2, -size * anchor, size, size);
    };
    brush.save();
    brush.translate(at.x, at.y);
    brush.rotate(radians);
    brush.scale(stretch.x, stretch.y);
    lay(this.art.pictures.get(name), alpha);
    lay(this.art.silhouettes.get(name), alpha * flash);
    brush.restore();
  }

  write(text: string, at: Vector, size: number, colour: string): void {
    drawText(this.brush, text, at.x, at.y, { size, colour, outline: ink });
  }

  fill(path: Path2D, colour: string, alpha = 1): void {
    Object.assign(this.brush, { fillStyle: colour, globalAlpha: alpha });
    this.brush.fill(path);
    this.brush.globalAlpha = 1;
  }

  stroke(path: Path2D, colour: string, lineWidth: number, alpha = 1, dashes: number[] = []): void {
    Object.assign(this.brush, { strokeStyle: colour, lineWidth, globalAlpha: alpha });
    this.brush.setLineDash(dashes);
    this.brush.stroke(path);
    this.brush.setLineDash([]);
    this.brush.globalAlpha = 1;
  }
}

export const shifted = ({ x, y }: Vector, across: number, down: number): Vector => ({
  x: x + across,
  y: y + down,
});

export const between = (from: Vector, to: Vector, share: number): Vector =>
  shifted(from, (to.x - from.x) * share, (to.y - from.y) * share);

export function oval({ x, y }: Vector, across: number, down = across): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  return path;
}

export function outline(...corners: Vector[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of corners) path.lineTo(x, y);
  if (corners.length > 2) path.closePath();
  return path;
}

export function slab(corner: Vector, width: number, height: number): Path2D {
  const path = new Path2D();
  path.rect(corner.x, corner.y, width, height);
  return path;
}
