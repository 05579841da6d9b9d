import urls from "art:../art";
import type { Vector } from "#web/base/vector";
import { type Pictures, paintAll } from "#web/engine/drawing";

export type Context2D = CanvasRenderingContext2D;

export const ink = "#33211a";
export const gold = "#ffcf3f";

const resolution = 2;

/** Each sprite's anchor, by the prefix of its name. The default is its centre. */
const anchors: Record<string, Vector> = {
  tower: { x: 40, y: 66 },
  enemy: { x: 40, y: 70 },
  wing: { x: 40, y: 52 },
  tree: { x: 55, y: 92 },
  castle: { x: 56, y: 102 },
  ...Object.fromEntries(["rock", "well", "house", "bush", "log"].map((name) => [name, { x: 40, y: 62 }])),
};

let painting: Promise<void> | undefined;
let pictures: Pictures = new Map();

export const pictureUrl = (name: string): string | undefined => urls[name];

/** No sprite is drawn until this has finished. */
export function loadArt(): Promise<void> {
  painting ??= paintAll(urls, resolution).then((painted) => {
    pictures = painted;
  });
  return painting;
}

export function drawSprite(ctx: Context2D, name: string, x = 0, y = 0, scale = 1): void {
  const picture = pictures.get(name);
  if (!picture) return;
  const width = picture.width / resolution;
  const height = picture.height / resolution;
  const anchor = anchors[name.split("-", 1)[0] ?? ""] ?? { x: width / 2, y: height / 2 };
  ctx.drawImage(picture, x - anchor.x * scale, y - anchor.y * scale, width * scale, height * scale);
}

export function oval(
  ctx: Context2D,
  x: number,
  y: number,
  across: number,
  down: number,
  colour: string,
): void {
  ctx.beginPath();
  ctx.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  ctx.fillStyle = colour;
  ctx.fill();
}

export function outline(ctx: Context2D, colour: string, width: number): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

/** Calls `draw` with the origin at a point, and then restores the context. */
export function at(ctx: Context2D, { x, y }: Vector, draw: () => void): void {
  ctx.save();
  ctx.translate(x, y);
  draw();
  ctx.restore();
}
