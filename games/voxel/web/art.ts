import { openContext, paint } from "#web/engine/drawing";
import { paintKind } from "#web/engine/kind-art";
import { lookOf } from "#web/engine/looks";
import type { Model } from "./client";
import { paintTexture, textureSize } from "./textures";

const iconSize = 160;
/** How bright each face is in an icon: east, west, up, down, south, north, and the sheets of a cross. */
const iconShade = [0.68, 0, 1, 0, 0.84, 0, 1, 0];
const painted = new Map<string, ImageData>();

/** That of a pack's block is named by the block's title, "#" and its base's texture. */
function textureNamed(name: string): ImageData {
  const own = name.slice(name.indexOf("#") + 1);
  const base = painted.get(own) ?? new ImageData(paintTexture(own), textureSize);
  painted.set(own, base);
  const look = lookOf("blocks", name.split("#")[0]);
  if (!look) return base;
  const source = paint(base, 1, (ctx) => ctx.putImageData(base, 0, 0));
  const canvas = paintKind(look, base, 1, (ctx) => ctx.drawImage(source, 0, 0), "fills");
  return openContext(canvas).getImageData(0, 0, textureSize, textureSize);
}

/** A world's textures, and icons made of them. */
export class Art {
  readonly images: ImageData[];
  private readonly icons = new Map<number, string>();
  private readonly meanColours: number[][] = [];
  private readonly shadedCanvases = new Map<string, HTMLCanvasElement>();

  constructor(
    readonly names: string[],
    private readonly modelOf: (item: number) => Model,
  ) {
    this.images = names.map(textureNamed);
  }

  canvas(texture: number): HTMLCanvasElement {
    const image = this.images[texture] as ImageData;
    return paint(image, 1, (ctx) => ctx.putImageData(image, 0, 0));
  }

  /** Red, green and blue, over its pixels that are not clear. */
  meanColour(texture: number): number[] {
    const known = this.meanColours[texture];
    if (known) return known;
    const { data } = this.images[texture] as ImageData;
    const sum = (part: number): number =>
      data.reduce(
        (all, alpha, at) =>
          at % 4 === 3 && alpha > 0 ? all + (part < 3 ? (data[at - 3 + part] ?? 0) : 1) : all,
        0,
      );
    this.meanColours[texture] = [0, 1, 2].map((part) => sum(part) / sum(3));
    return this.meanColour(texture);
  }

  /** As a data URL. */
  icon(item: number): string {
    const url = this.icons.get(item) ?? this.drawIcon(this.modelOf(item)).toDataURL();
    this.icons.set(item, url);
    return url;
  }

  /** Seen from the south-east and above, far faces first. */
  private drawIcon({ positions, uvs, textures, faces }: Model): HTMLCanvasElement {
    const flat = (faces[0] ?? 0) >= 6;
    // A small thing is drawn larger, so that it can be told from its neighbours in a list.
    const axes = [0, 1, 2].map((axis) => positions.filter((_, i) => i % 3 === axis));
    const [wide = 1, tall = 1, deep = 1] = axes.map((values) => Math.max(...values) - Math.min(...values));
    const middle = axes.map((values) => (Math.max(...values) + Math.min(...values)) / 2);
    const scale = (0.98 * iconSize) / Math.max(tall + 0.41 * (wide + deep), 0.82 * (wide + deep), 1);
    const corner = (quad: number, number: number) => {
      const [x = 0, y = 0, z = 0] = middle.map((mid, axis) => (axes[axis]?.[4 * quad + number] ?? 0) - mid);
      const [u = 0, v = 0] = uvs.slice(8 * quad + 2 * number);
      const place = flat
        ? { x: iconSize * u, y: iconSize * v }
        : { x: iconSize / 2 + 0.82 * (x - z) * scale, y: iconSize / 2 + (0.41 * (x + z) - y) * scale };
      return { ...place, depth: x + z + 3 * y, u: u * textureSize, v: v * textureSize };
    };
    const quads = faces
      .map((face, quad) => ({
        shade: iconShade[face] ?? 0,
        quad,
        corners: [0, 1, 2, 3].map((number) => corner(quad, number)),
      }))
      .filter(({ shade }) => shade > 0)
      .map((one) => ({ ...one, depth: one.corners.reduce((sum, { depth }) => sum + depth, 0) }))
      .sort((one, other) => one.depth - other.depth);

    return paint({ width: iconSize, height: iconSize }, 1, (ctx) => {
      ctx.imageSmoothingEnabled = false;
      for (const { shade, quad, corners } of quads) {
        const [a, b, , d] = corners;
        if (!a || !b || !d) continue;
        const onScreen = new DOMMatrix([b.x - a.x, b.y - a.y, d.x - a.x, d.y - a.y, a.x, a.y]);
        const inTexture = new DOMMatrix([b.u - a.u, b.v - a.v, d.u - a.u, d.v - a.v, a.u, a.v]);
        ctx.setTransform(onScreen.multiply(inTexture.inverse()));
        const [left, top] = [Math.min(a.u, b.u, d.u), Math.min(a.v, b.v, d.v)];
        const [width, height] = [Math.max(a.u, b.u, d.u) - left, Math.max(a.v, b.v, d.v) - top];
        const source = this.shaded(textures[quad] ?? 0, shade);
        ctx.drawImage(source, left, top, width, height, left - 0.1, top - 0.1, width + 0.2, height + 0.2);
      }
    });
  }

  private shaded(texture: number, shade: number): HTMLCanvasElement {
    const key = `${texture} ${shade}`;
    const known = this.shadedCanvases.get(key);
    if (known) return known;
    const canvas = this.canvas(texture);
    this.shadedCanvases.set(key, canvas);
    const ctx = canvas.getContext("2d") as CanvasRenderingContext2D;
    ctx.globalCompositeOperation = "source-atop";
    ctx.fillStyle = `rgb(10 10 40 / ${1 - shade})`;
    ctx.fillRect(0, 0, textureSize, textureSize);
    return canvas;
  }
}
