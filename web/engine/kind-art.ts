// Paints the pictures of a pack's kinds: a kind's own image, or its base's pictures with its tint.

import { type Context2D, loadPicture, paint, pictureSizes, type Size } from "./drawing";
import { allLooks, forEachLooks, type Look } from "./looks";

/** How an image takes the place of a picture. One that stands has its foot where the picture's figure has. */
export type Fit = "centred" | "fills" | { standsAt: number };

/** The pictures that each kind of one group has. In their names, `*` stands for the kind's id. */
export interface KindPictures {
  /** An image takes the place of these. */
  shown: string[];
  fit: Fit;
  /** These are left out when there is an image. */
  covered?: string[];
  /** These are only tinted. */
  parts?: string[];
  /** What is shown for a base that has no picture of its own. */
  plain?: string;
}

/** An image no larger than this is pixel art, and is enlarged without smoothing. */
const largestPixelArt = 48;
/** In pixels, so that a tinted roof is no more work than a unit. */
const longestSide = 512;

function drawFitted(ctx: Context2D, image: ImageBitmap, { width, height }: Size, fit: Fit): void {
  const room = typeof fit === "object" ? fit.standsAt * height : height;
  const scale = Math.min(width / image.width, room / image.height);
  const [across, down] = fit === "fills" ? [width, height] : [scale * image.width, scale * image.height];
  ctx.imageSmoothingEnabled = Math.max(image.width, image.height) > largestPixelArt;
  ctx.imageSmoothingQuality = "high";
  ctx.drawImage(
    image,
    (width - across) / 2,
    typeof fit === "object" ? room - down : (height - down) / 2,
    across,
    down,
  );
}

/** Gives it the tint's hue and keeps its shading. White is darkened a little, or it would take no colour. */
function applyHue(ctx: Context2D, { width, height }: Size, tint: string, draw: () => void): void {
  ctx.fillStyle = tint;
  for (const [globalCompositeOperation, globalAlpha] of [
    ["multiply", 0.25],
    ["color", 0.85],
  ] as const) {
    Object.assign(ctx, { globalCompositeOperation, globalAlpha });
    ctx.fillRect(0, 0, width, height);
  }
  Object.assign(ctx, { globalCompositeOperation: "destination-in", globalAlpha: 1 });
  draw();
}

/** One picture of a kind. `drawBase` draws its base's, and with no `fit` its image is not used. */
export function paintKind(
  look: Look,
  size: Size,
  resolution: number,
  drawBase: (ctx: Context2D) => void,
  fit?: Fit,
): HTMLCanvasElement {
  const image = fit && look.image;
  return paint(size, resolution, (ctx) => {
    const draw = (): void => (image ? drawFitted(ctx, image, size, fit) : drawBase(ctx));
    draw();
    if (look.tint && (!image || look.tints_image)) applyHue(ctx, size, look.tint, draw);
  });
}

async function pictureOfKind(look: Look, baseUrl: string, fit?: Fit): Promise<string> {
  if (!look.tint && !(fit && look.image)) return baseUrl;
  const { draw, ...size } = await loadPicture(baseUrl);
  const resolution = Math.min(3, longestSide / Math.max(size.width, size.height));
  const url = paintKind(look, size, resolution, draw, fit).toDataURL();
  pictureSizes.set(url, size);
  return url;
}

/** A game's pictures, with those of the kinds of the pack that the page is showing. */
export class KindArt {
  private urls: ReadonlyMap<string, string>;

  constructor(
    private readonly builtIn: Record<string, string>,
    private readonly groups: Record<string, KindPictures>,
  ) {
    this.urls = new Map(Object.entries(builtIn));
  }

  url(name: string): string | undefined {
    return this.urls.get(name);
  }

  /** Every picture's URL, by name. */
  readonly load = forEachLooks(async (): Promise<Record<string, string>> => {
    const urls = new Map(Object.entries(this.builtIn));
    const looks = allLooks();
    for (const look of looks) await this.addPictures(look, urls);
    if (looks[0] === allLooks()[0]) this.urls = urls;
    return Object.fromEntries(urls);
  });

  private async addPictures(look: Look, urls: Map<string, string>): Promise<void> {
    const { shown = [], fit, covered = [], parts = [], plain = "" } = this.groups[look.group] ?? {};
    for (const pattern of [...shown, ...covered, ...parts]) {
      const [name, isShown] = [pattern.replace("*", look.id), shown.includes(pattern)];
      const base =
        this.builtIn[pattern.replace("*", look.base)] ?? (isShown ? this.builtIn[plain] : undefined);
      if (!base || (look.image && covered.includes(pattern))) urls.delete(name);
      else urls.set(name, await pictureOfKind(look, base, isShown ? fit : undefined));
    }
  }
}
