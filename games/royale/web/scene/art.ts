import urls from "art:../art";
import { CanvasSource, type ColorSource, Sprite, type TextStyleOptions, Texture } from "pixi.js";
import { font, type Pictures, paint, paintAll } from "#web/engine/drawing";

/** Pictures are painted at twice their size, which is enough for a dense screen. */
const resolution = 2;
/** At full resolution, these few would take more memory than all the others together. */
const resolutionOf = (name: string): number => (/^(ground|floor|roof)/.test(name) ? 1 : resolution);

export const outline = 0x22201c;
export const shade = 0x14240c;

export function textStyle(fontSize: number, fill: ColorSource | undefined, width: number): TextStyleOptions {
  return {
    fontFamily: font,
    fontWeight: "900",
    fontSize,
    fill,
    stroke: { color: outline, width, join: "round" },
  };
}

export function pictureUrl(name: string): string | undefined {
  return urls[name];
}

function disc(hardness: number): HTMLCanvasElement {
  return paint({ width: 64, height: 64 }, resolution, (ctx) => {
    const fade = ctx.createRadialGradient(32, 32, 32 * hardness, 32, 32, 32);
    fade.addColorStop(0, "#fff");
    fade.addColorStop(1, "#fff0");
    ctx.fillStyle = fade;
    ctx.fillRect(0, 0, 64, 64);
  });
}

function streak(): HTMLCanvasElement {
  return paint({ width: 128, height: 16 }, resolution, (ctx) => {
    const fade = ctx.createLinearGradient(0, 0, 128, 0);
    fade.addColorStop(0, "#fff0");
    fade.addColorStop(0.85, "#fff");
    ctx.fillStyle = fade;
    ctx.fill(new Path2D("M0 8L120 1a7 7 0 0 1 0 14z"));
  });
}

export async function paintPictures(): Promise<Pictures> {
  const painted = Object.entries(urls).map(([name, url]) => paintAll({ [name]: url }, resolutionOf(name)));
  return new Map([
    ...(await Promise.all(painted)).flatMap((one) => [...one]),
    ["blot", disc(0.8)],
    ["disc", disc(0.94)],
    ["streak", streak()],
  ]);
}

/** The images, as one renderer's textures. */
export class Art {
  private readonly textures = new Map<string, Texture>();

  constructor(pictures: Pictures) {
    for (const [name, resource] of pictures) {
      const source = new CanvasSource({
        resource,
        resolution: resolutionOf(name),
        autoGenerateMipmaps: true,
        mipmapFilter: "nearest",
      });
      this.textures.set(name, new Texture({ source }));
    }
  }

  has(name: string): boolean {
    return this.textures.has(name);
  }

  texture(name: string): Texture {
    return this.textures.get(name) ?? Texture.EMPTY;
  }

  /** Anchored at its centre. */
  sprite(name: string, x = 0, y = 0): Sprite {
    return new Sprite({ texture: this.texture(name), anchor: 0.5, x, y });
  }

  sized(name: string, size: number, x = 0, y = 0): Sprite {
    return new Sprite({ texture: this.texture(name), anchor: 0.5, x, y, width: size, height: size });
  }

  /** The shadow of a box, given by its centre. */
  boxShadow(x: number, y: number, width: number, height: number, alpha: number): Sprite {
    return new Sprite({ texture: Texture.WHITE, anchor: 0.5, x, y, width, height, tint: shade, alpha });
  }

  /** A soft shadow, which falls down and to the right. */
  shadow(radius: number, drop: number): Sprite {
    return new Sprite({
      texture: this.texture("blot"),
      anchor: 0.5,
      x: drop * 0.7,
      y: drop,
      scale: radius / 29,
      tint: shade,
      alpha: 0.3,
    });
  }

  destroy(): void {
    for (const texture of this.textures.values()) texture.destroy(true);
  }
}
