// Drawing and easing functions that the games share.

import { isAccelerated } from "./webgl";

export const font = '"Nunito Variable", "Noto Sans SC Variable", system-ui, sans-serif';

export type Pictures = ReadonlyMap<string, HTMLCanvasElement>;

export type Context2D = CanvasRenderingContext2D;

/** With no graphics card, a browser that emulates one draws ten times slower than its own software does. */
export function openContext(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  settings: CanvasRenderingContext2DSettings = {},
): Context2D {
  return (canvas as HTMLCanvasElement).getContext("2d", {
    ...settings,
    willReadFrequently: !isAccelerated(),
  }) as Context2D;
}

/** Where a canvas's text goes instead, and how many more pixels that has. See surface.ts. */
export const textLayers = new WeakMap<Context2D, { ctx: Context2D; scale: number }>();

/** Renders `draw` to a new canvas, with `resolution` pixels per unit. */
export function paint(
  { width, height }: Size,
  resolution: number,
  draw: (ctx: Context2D) => void,
  settings?: CanvasRenderingContext2DSettings,
): HTMLCanvasElement {
  const size = { width: width * resolution, height: height * resolution };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const ctx = openContext(canvas, settings);
  ctx.scale(resolution, resolution);
  draw(ctx);
  return canvas;
}

export interface Size {
  width: number;
  height: number;
}

/** The sizes of the pictures that have more pixels than units, by URL. */
export const pictureSizes = new Map<string, Size>();

export async function loadPicture(src: string): Promise<Size & { draw(ctx: Context2D): void }> {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  const { width, height } = pictureSizes.get(src) ?? image;
  return { width, height, draw: (ctx) => ctx.drawImage(image, 0, 0, width, height) };
}

/** Rasterises each image once, since a browser would rasterise an SVG again at every use. */
export async function paintAll(urls: Record<string, string>, resolution: number): Promise<Pictures> {
  const painted = Object.entries(urls).map(async ([name, src]): Promise<[string, HTMLCanvasElement]> => {
    const picture = await loadPicture(src);
    return [name, paint(picture, resolution, picture.draw)];
  });
  return new Map(await Promise.all(painted));
}

export interface Trimmed {
  picture: HTMLCanvasElement;
  /** Where it was in the whole, in pixels. */
  left: number;
  top: number;
}

/** Cuts a picture's clear margins off, since software takes as long over those. With a graphics card, it does not. */
export function trim(whole: HTMLCanvasElement): Trimmed {
  if (isAccelerated()) return { picture: whole, left: 0, top: 0 };
  const { data, width, height } = openContext(whole).getImageData(0, 0, whole.width, whole.height);
  const box = { left: width, top: height, right: 0, bottom: 0 };
  for (let at = 0; at < width * height; ++at) {
    if (data[4 * at + 3] === 0) continue;
    box.left = Math.min(box.left, at % width);
    box.right = Math.max(box.right, at % width);
    box.top = Math.min(box.top, Math.floor(at / width));
    box.bottom = Math.floor(at / width);
  }
  // A clear pixel is kept all round, for a smooth edge.
  const [left, top] = [box.left - 1, box.top - 1];
  const size = { width: Math.max(1, box.right + 2 - left), height: Math.max(1, box.bottom + 2 - top) };
  return { picture: paint(size, 1, (ctx) => ctx.drawImage(whole, -left, -top)), left, top };
}

export interface TextStyle {
  size: number;
  colour: string;
  outline: string;
  /** A quarter of the size by default. */
  outlineWidth?: number;
  align?: CanvasTextAlign;
}

/** Bold outlined text, centred on a point. */
export function drawText(ctx: Context2D, text: string, x: number, y: number, style: TextStyle): void {
  // Browsers have a minimum font size, so text in very small units is drawn larger under a transform.
  if (style.size < 1) {
    const size = 32;
    ctx.save();
    ctx.transform(style.size / size, 0, 0, style.size / size, x, y);
    drawText(ctx, text, 0, 0, { ...style, size });
    ctx.restore();
    return;
  }
  ctx.font = `900 ${style.size}px ${font}`;
  const layer = textLayers.get(ctx);
  if (layer) {
    layer.ctx.setTransform(new DOMMatrix().scale(layer.scale).multiply(ctx.getTransform()));
    layer.ctx.globalAlpha = ctx.globalAlpha;
    drawText(layer.ctx, text, x, y, style);
    return;
  }
  ctx.textAlign = style.align ?? "center";
  ctx.textBaseline = "middle";
  ctx.lineJoin = "round";
  ctx.lineWidth = style.outlineWidth ?? style.size / 4;
  ctx.strokeStyle = style.outline;
  ctx.fillStyle = style.colour;
  ctx.strokeText(text, x, y);
  ctx.fillText(text, x, y);
}

/** A hash of its arguments, from 0 to 1, for decoration that is the same on every client. */
export function noise(x: number, y: number, salt: number): number {
  const mixed = Math.imul(Math.imul(x, 0x9e3779b1) ^ Math.imul(y + salt * 7919, 0x85ebca6b), 0xc2b2ae35);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 8) / 2 ** 24;
}

/** Exponential smoothing, independent of the frame rate. `time` is the time constant in seconds. */
export function ease(value: number, target: number, seconds: number, time: number): number {
  return target + (value - target) * Math.exp(-seconds / time);
}

/** Cubic ease-out, from 0 to 1. */
export const easeOut = (share: number): number => 1 - (1 - share) ** 3;
