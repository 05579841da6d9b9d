import urls from "art:../art";
import { CanvasSource, Sprite, Texture } from "pixi.js";

/** Pictures are painted at twice their size, which is enough for a dense screen. */
const sharpness = 2;

export type Pictures = ReadonlyMap<string, HTMLCanvasElement>;

export const mateColours = ["#ffd83e", "#5cc8ff", "#fb79b4", "#8ef0a0"];
export const outline = 0x22201c;
export const font = '"Nunito Variable", system-ui, sans-serif';

export function pictureUrl(name: string): string | undefined {
  return urls[name];
}

function paint(
  width: number,
  height: number,
  draw: (brush: CanvasRenderingContext2D) => void,
): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * sharpness,
    height: height * sharpness,
  });
  const brush = canvas.getContext("2d") as CanvasRenderingContext2D;
  brush.scale(sharpness, sharpness);
  draw(brush);
  return canvas;
}

function disc(hardness: number): HTMLCanvasElement {
  return paint(64, 64, (brush) => {
    const fade = brush.createRadialGradient(32, 32, 32 * hardness, 32, 32, 32);
    fade.addColorStop(0, "#fff");
    fade.addColorStop(1, "#fff0");
    brush.fillStyle = fade;
    brush.fillRect(0, 0, 64, 64);
  });
}

function streak(): HTMLCanvasElement {
  return paint(128, 16, (brush) => {
    const fade = brush.createLinearGradient(0, 0, 128, 0);
    fade.addColorStop(0, "#fff0");
    fade.addColorStop(0.85, "#fff");
    brush.fillStyle = fade;
    brush.fill(new Path2D("M0 8L120 1a7 7 0 0 1 0 14z"));
  });
}

export async function paintPictures(): Promise<Pictures> {
  const painted = Object.entries(urls).map(async ([name, url]): Promise<[string, HTMLCanvasElement]> => {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    return [name, paint(image.width, image.height, (brush) => brush.drawImage(image, 0, 0))];
  });
  return new Map([
    ...(await Promise.all(painted)),
    ["blot", disc(0.8)],
    ["disc", disc(0.94)],
    ["streak", streak()],
  ]);
}

/** The pictures, as one renderer's textures. */
export class Art {
  private readonly textures = new Map<string, Texture>();

  constructor(pictures: Pictures) {
    for (const [name, resource] of pictures) {
      const source = new CanvasSource({
        resource,
        resolution: sharpness,
        autoGenerateMipmaps: true,
        mipmapFilter: "nearest",
      });
      this.textures.set(name, new Texture({ source }));
    }
  }

  texture(name: string): Texture {
    return this.textures.get(name) ?? Texture.EMPTY;
  }

  /** Placed by its centre. */
  sprite(name: string, x = 0, y = 0): Sprite {
    return new Sprite({ texture: this.texture(name), anchor: 0.5, x, y });
  }

  /** A soft shadow, which falls down and to the right. */
  shadow(radius: number, drop: number): Sprite {
    return new Sprite({
      texture: this.texture("blot"),
      anchor: 0.5,
      x: drop * 0.7,
      y: drop,
      scale: radius / 29,
      tint: 0x14240c,
      alpha: 0.3,
    });
  }

  destroy(): void {
    for (const texture of this.textures.values()) texture.destroy(true);
  }
}

/** A number from 0 to 1 that looks random but is the same on every screen, for scattering decoration. */
export function noise(x: number, y: number, salt: number): number {
  const mixed = Math.imul(Math.imul(x, 0x9e3779b1) ^ Math.imul(y + salt * 7919, 0x85ebca6b), 0xc2b2ae35);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 8) / 2 ** 24;
}

/** Moves a value toward a target, covering about two thirds of the way in `time`. */
export function ease(value: number, target: number, seconds: number, time: number): number {
  return target + (value - target) * Math.exp(-seconds / time);
}
