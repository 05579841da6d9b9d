import urls from "art:../art";
import { type Context2D, loadPicture, noise, paint } from "#web/engine/drawing";
import { KindArt } from "#web/engine/kind-art";
import { rarityColours } from "../rarity";

export const outline = "#22201c";
export const shade = "#14240c";

/** A picture that can be painted at any size. Its own size is in world units. */
export interface Drawing {
  width: number;
  height: number;
  draw(ctx: Context2D): void;
}

export type Drawings = ReadonlyMap<string, Drawing>;

const kindArt = new KindArt(urls, {
  items: { shown: ["item-*"], fit: "centred", parts: ["held-*"] },
  buildings: { shown: ["roof-*"], fit: "fills", parts: ["floor-*", "yard-*"] },
  lands: { shown: ["ground-*"], fit: "fills", plain: "ground" },
});

export function pictureUrl(name: string): string | undefined {
  return kindArt.url(name);
}

function disc(hardness: number, colour = "#ffffff", alpha = "ff"): Drawing {
  const draw = (ctx: Context2D): void => {
    const fade = ctx.createRadialGradient(32, 32, 32 * hardness, 32, 32, 32);
    fade.addColorStop(0, `${colour}${alpha}`);
    fade.addColorStop(1, `${colour}00`);
    ctx.fillStyle = fade;
    ctx.fillRect(0, 0, 64, 64);
  };
  return { width: 64, height: 64, draw };
}

const streak: Drawing = {
  width: 128,
  height: 16,
  draw(ctx) {
    const fade = ctx.createLinearGradient(0, 0, 128, 0);
    fade.addColorStop(0, "#fff0");
    fade.addColorStop(0.85, "#fff");
    ctx.fillStyle = fade;
    ctx.fill(new Path2D("M0 8L120 1a7 7 0 0 1 0 14z"));
  },
};

/** What a rare thing lies on. */
function plate(marks: number, colour: string): Drawing {
  const draw = (ctx: Context2D): void => {
    Object.assign(ctx, { fillStyle: `${colour}8c`, strokeStyle: colour, lineWidth: 3 });
    const rim = new Path2D("M3 32a29 29 0 1 0 58 0 29 29 0 1 0-58 0z");
    ctx.fill(rim);
    ctx.stroke(rim);
    Object.assign(ctx, { fillStyle: "#fff", strokeStyle: outline, lineWidth: 1.5 });
    for (let i = 0; i < marks; ++i) {
      const mark = new Path2D(`M${32 + 11 * (i - (marks - 1) / 2)} 53l5 5-5 5-5-5z`);
      ctx.fill(mark);
      ctx.stroke(mark);
    }
  };
  return { width: 64, height: 64, draw };
}

/** A cloud of smoke is this much wider than the circle that it hides. */
export const cloudOverhang = 1.25;

/** A ring of puffs round a large one. */
function cloud(puff: Drawing): Drawing {
  const [radius, puffsInRing] = [240, 9];
  const middle = cloudOverhang * radius;
  const draw = (ctx: Context2D): void => {
    const add = (away: number, angle: number, size: number): void => {
      ctx.save();
      ctx.translate(middle + radius * away * Math.cos(angle), middle + radius * away * Math.sin(angle));
      ctx.scale((radius * size) / puff.width, (radius * size) / puff.height);
      ctx.translate(-puff.width / 2, -puff.height / 2);
      puff.draw(ctx);
      ctx.restore();
    };
    for (let i = 0; i < puffsInRing; ++i)
      add(0.64, (2 * Math.PI * i) / puffsInRing, 0.95 + 0.2 * noise(0, i, 1));
    add(0, 0, 1.45);
  };
  return { width: 2 * middle, height: 2 * middle, draw };
}

export async function loadDrawings(): Promise<Drawings> {
  const loading = Object.entries(await kindArt.load()).map(
    async ([name, src]): Promise<[string, Drawing]> => [name, await loadPicture(src)],
  );
  const drawings = new Map(await Promise.all(loading));
  drawings
    .set("shadow", disc(0.8, shade, "4d"))
    .set("disc", disc(0.94))
    .set("streak", streak);
  for (const [rarity, colour] of Object.entries(rarityColours))
    drawings.set(`plate-${rarity}`, plate(Number(rarity), colour));
  return drawings.set("cloud", cloud(drawings.get("smoke-puff") as Drawing));
}

/** Multiplies what is on the canvas by a colour. `draw` must paint it again, for its transparency. */
export function applyTint(ctx: Context2D, tint: string, draw: () => void): void {
  ctx.save();
  ctx.resetTransform();
  Object.assign(ctx, { globalCompositeOperation: "multiply", fillStyle: tint });
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
  ctx.restore();
  ctx.globalCompositeOperation = "destination-in";
  draw();
}

/** The drawings as bitmaps, each painted when it is first wanted at a resolution. */
export class Art {
  private readonly bitmaps = new Map<string, HTMLCanvasElement>();

  constructor(readonly drawings: Drawings) {}

  /** With at least `resolution` pixels per unit, and under 1.5 times that, so that it shrinks smoothly. */
  bitmap(name: string, resolution: number, tint = ""): HTMLCanvasElement | undefined {
    const step = Math.min(4, Math.max(-8, Math.ceil(2 * Math.log2(resolution))));
    const key = `${name} ${step} ${tint}`;
    const drawing = this.drawings.get(name);
    if (!drawing || this.bitmaps.has(key)) return this.bitmaps.get(key);
    const pixels = (units: number): number => Math.ceil(units * 2 ** (step / 2));
    const [width, height] = [pixels(drawing.width), pixels(drawing.height)];
    const bitmap = paint({ width, height }, 1, (ctx) => {
      ctx.scale(width / drawing.width, height / drawing.height);
      drawing.draw(ctx);
      if (tint) applyTint(ctx, tint, () => drawing.draw(ctx));
    });
    this.bitmaps.set(key, bitmap);
    return bitmap;
  }

  /** A fill that repeats the drawing from the world's origin. */
  pattern(ctx: Context2D, name: string, tint = ""): CanvasPattern | string {
    const [bitmap, drawing] = [this.bitmap(name, ctx.getTransform().a, tint), this.drawings.get(name)];
    const pattern = bitmap && ctx.createPattern(bitmap, "repeat");
    if (!pattern || !drawing) return outline;
    pattern.setTransform(new DOMMatrix().scale(drawing.width / bitmap.width, drawing.height / bitmap.height));
    return pattern;
  }

  /** Draws it with its anchor at a point, through the context's transform. `resolution` is that transform's scale. */
  draw(ctx: Context2D, resolution: number, name: string, x: number, y: number, look: Look = {}): void {
    const drawing = this.drawings.get(name);
    if (!drawing) return;
    const { scale = 1, width = scale * drawing.width, height = scale * drawing.height } = look;
    const { rotation = 0, alpha = 1, anchorX = 0.5, anchorY = 0.5 } = look;
    const bitmap = this.bitmap(name, (resolution * Math.abs(height)) / drawing.height, look.tint);
    if (!bitmap || alpha <= 0) return;
    ctx.save();
    ctx.globalAlpha *= alpha;
    ctx.translate(x, y);
    if (rotation !== 0) ctx.rotate(rotation);
    if (width < 0) ctx.scale(-1, 1);
    ctx.drawImage(bitmap, -anchorX * Math.abs(width), -anchorY * height, Math.abs(width), height);
    ctx.restore();
  }
}

export interface Look {
  /** Of the drawing's own size, for a width or height that is not given. A negative width mirrors it. */
  scale?: number;
  width?: number;
  height?: number;
  rotation?: number;
  alpha?: number;
  tint?: string;
  /** From 0 to 1. The default is the centre. */
  anchorX?: number;
  anchorY?: number;
}
