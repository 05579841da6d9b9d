import urls from "art:../art";
import type { Vector } from "#web/base/vector";
import { paint, paintAll, type Trimmed, trim } from "#web/engine/drawing";
import { KindArt } from "#web/engine/kind-art";
import { forEachLooks } from "#web/engine/looks";

export type Context2D = CanvasRenderingContext2D;

export const ink = "#33211a";
export const gold = "#ffcf3f";

const resolution = 2;

/** Each sprite's anchor, by its name or the prefix of its name. The default is its centre. */
const anchors: Record<string, Vector> = {
  tower: { x: 40, y: 66 },
  enemy: { x: 40, y: 70 },
  unit: { x: 40, y: 70 },
  wing: { x: 40, y: 52 },
  tree: { x: 55, y: 92 },
  "icon-flag": { x: 32, y: 58 },
  device: { x: 40, y: 44 },
  castle: { x: 56, y: 102 },
  ...Object.fromEntries(["rock", "well", "house", "bush", "log"].map((name) => [name, { x: 40, y: 62 }])),
};

/** A boss has a larger picture than other enemies. */
const bossAnchor = { x: 56, y: 100 };
/** Pictures that the board never draws. */
const pageOnly = /^(world$|upgrade-)/;

/** Three plain levels, and two branches. */
const levels = [1, 2, 3, 4, 5];
const art = new KindArt(urls, {
  towers: {
    shown: levels.map((level) => `tower-*-${level}`),
    fit: { standsAt: 0.96 },
    covered: levels.map((level) => `turret-*-${level}`),
    parts: ["shot-*", ...levels.map((level) => `shot-*-${level}`)],
  },
  enemies: { shown: ["enemy-*"], fit: { standsAt: 0.88 } },
});

let sprites = new Map<string, Trimmed & { anchor: Vector }>();
/** Small ovals, by their look. Drawing a picture of one is much quicker than drawing its outline. */
const ovals = new Map<string, HTMLCanvasElement>();

export const pictureUrl = (name: string): string | undefined => art.url(name);

function anchorOf(name: string, picture: HTMLCanvasElement): Vector {
  const centre = { x: picture.width / resolution / 2, y: picture.height / resolution / 2 };
  const prefix = name.split("-", 1)[0] ?? "";
  if (prefix === "enemy" && centre.x === bossAnchor.x) return bossAnchor;
  return anchors[name] ?? anchors[prefix] ?? centre;
}

/** No sprite is drawn until this has finished. */
export const loadArt = forEachLooks(async (): Promise<void> => {
  const drawn = Object.entries(await art.load()).filter(([name]) => !pageOnly.test(name));
  const entries = [...(await paintAll(Object.fromEntries(drawn), resolution))].map(
    ([name, picture]) => [name, { ...trim(picture), anchor: anchorOf(name, picture) }] as const,
  );
  sprites = new Map(entries);
});

export const hasSprite = (name: string): boolean => sprites.has(name);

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

/** Draws a sprite that is anchored at its centre, so that its whole picture is `width` across. */
export function drawIcon(ctx: Context2D, name: string, x: number, y: number, width: number): void {
  drawSprite(ctx, name, x, y, width / 2 / (sprites.get(name)?.anchor.x ?? 1));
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

export type Stamp = (ctx: Context2D, x: number, y: number, scale?: number) => void;

/** A small drawing that is painted once, around the origin and within `reach` of it. */
export function makeStamp(reach: number, draw: (brush: Context2D) => void): Stamp {
  let picture: HTMLCanvasElement | undefined;
  return (ctx, x, y, scale = 1) => {
    picture ??= paint({ width: 2 * reach, height: 2 * reach }, resolution, (brush) => {
      brush.translate(reach, reach);
      brush.lineCap = brush.lineJoin = "round";
      draw(brush);
    });
    ctx.drawImage(picture, x - reach * scale, y - reach * scale, 2 * reach * scale, 2 * reach * scale);
  };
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
