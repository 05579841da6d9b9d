import urls from "art:../art";
import type { Vector } from "#web/base/vector";
import { paint, paintAll, type Trimmed, trim } from "#web/engine/drawing";
import { KindArt } from "#web/engine/kind-art";
import { forEachLooks } from "#web/engine/looks";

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

const levels = [1, 2, 3];
const art = new KindArt(urls, {
  towers: {
    shown: levels.map((level) => `tower-*-${level}`),
    fit: { standsAt: 0.96 },
    covered: levels.map((level) => `turret-*-${level}`),
    parts: ["shot-*"],
  },
  enemies: { shown: ["enemy-*"], fit: { standsAt: 0.88 } },
});

let sprites = new Map<string, Trimmed & { anchor: Vector }>();
/** Small ovals, by their look. Drawing a picture of one is much quicker than drawing its outline. */
const ovals = new Map<string, HTMLCanvasElement>();

export const pictureUrl = (name: string): string | undefined => art.url(name);

/** No sprite is drawn until this has finished. */
export const loadArt = forEachLooks(async (): Promise<void> => {
  const entries = [...(await paintAll(await art.load(), resolution))].map(([name, picture]) => {
    const centre = { x: picture.width / resolution / 2, y: picture.height / resolution / 2 };
    return [name, { ...trim(picture), anchor: anchors[name.split("-", 1)[0] ?? ""] ?? centre }] as const;
  });
  sprites = new Map(entries);
});

export function drawSprite(ctx: Context2D, name: string, x = 0, y = 0, scale = 1): void {
  const sprite = sprites.get(name);
  if (!sprite) return;
  const { picture, left, top, anchor } = sprite;
  const pixel = scale / resolution;
  ctx.drawImage(
    picture,
    x - anchor.x * scale + left * pixel,
    y - anchor.y * scale + top * pixel,
    picture.width * pixel,
    picture.height * pixel,
  );
}

export interface OvalLook {
  across: number;
  down: number;
  colour: string;
  edge?: { colour: string; width: number };
}

/** For an oval that is drawn many times with one look. */
export function stampOval(
  ctx: Context2D,
  x: number,
  y: number,
  { across, down, colour, edge }: OvalLook,
): void {
  const key = `${across} ${down} ${colour} ${edge?.colour}`;
  const [width, height] = [2 * Math.ceil(across + 1.5), 2 * Math.ceil(down + 1.5)];
  const picture =
    ovals.get(key) ??
    paint({ width, height }, resolution, (brush) => {
      oval(brush, width / 2, height / 2, across, down, colour);
      if (edge) outline(brush, edge.colour, edge.width);
    });
  ovals.set(key, picture);
  ctx.drawImage(picture, x - width / 2, y - height / 2, width, height);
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
