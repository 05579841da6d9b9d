import urls from "art:../art";
import { type Pictures, paintAll } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";

export type Brush = CanvasRenderingContext2D;

export const ink = "#33211a";
export const gold = "#ffcf3f";

const sharpness = 2;

/** Where in a picture the thing stands, by the start of its name. Any other is held by its middle. */
const footings: Record<string, Vector> = {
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

/** Nothing is stamped until this has finished. */
export function loadArt(): Promise<void> {
  painting ??= paintAll(urls, sharpness).then((painted) => {
    pictures = painted;
  });
  return painting;
}

export function stamp(brush: Brush, name: string, x = 0, y = 0, scale = 1): void {
  const picture = pictures.get(name);
  if (!picture) return;
  const width = picture.width / sharpness;
  const height = picture.height / sharpness;
  const footing = footings[name.split("-", 1)[0] ?? ""] ?? { x: width / 2, y: height / 2 };
  brush.drawImage(picture, x - footing.x * scale, y - footing.y * scale, width * scale, height * scale);
}

export function oval(brush: Brush, x: number, y: number, across: number, down: number, colour: string): void {
  brush.beginPath();
  brush.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  brush.fillStyle = colour;
  brush.fill();
}

export function outline(brush: Brush, colour: string, width: number): void {
  brush.strokeStyle = colour;
  brush.lineWidth = width;
  brush.stroke();
}

/** Draws with the origin at a point, and leaves the brush as it was. */
export function at(brush: Brush, { x, y }: Vector, draw: () => void): void {
  brush.save();
  brush.translate(x, y);
  draw();
  brush.restore();
}
