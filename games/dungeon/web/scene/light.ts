import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { ease, openContext } from "#web/engine/drawing";
import type { KnownCell, KnownMap } from "../known-map";
import type { Area } from "./ground";
import type { Context2D } from "./pictures";

const remembered = [92, 96, 138];
const torchReach = 3.5;

/** A light map with one pixel per cell, upscaled with smoothing and multiplied over the scene. */
export class Light {
  private readonly canvas = document.createElement("canvas");

  draw(
    ctx: Context2D,
    knownMap: KnownMap,
    cells: KnownCell[],
    area: Area,
    torches: Vector[],
    eye: Vector,
    sight: number,
    clock: number,
    seconds: number,
  ): void {
    const [left, top, width] = [area.left - 1, area.top - 1, area.width + 2];
    const image = new ImageData(width, area.height + 2);

    const tint = [1, 3, 5].map((at) => Number.parseInt(knownMap.floorInfo.light.slice(at, at + 2), 16));
    const flicker = (phase: number): number =>
      reducedMotion.value ? 1 : 1 + 0.04 * Math.sin(9 * clock + phase) + 0.03 * Math.sin(23 * clock + phase);
    for (const cell of cells) {
      cell.glow = ease(cell.glow, Number(cell.visible), Math.max(seconds, 0.004), 0.07);
      const distance = Math.hypot(cell.x - eye.x, cell.y - eye.y) / (sight + 1);
      let strength = 0.3 + 0.8 * flicker(0) * Math.max(0, 1 - distance ** 1.5);
      for (const { x, y } of torches)
        strength += 0.6 * flicker(x) * Math.max(0, 1 - Math.hypot(cell.x - x, cell.y - y - 0.5) / torchReach);
      const share = Math.min(1, strength) * cell.glow;
      const at = 4 * ((cell.y - top) * width + cell.x - left);
      remembered.forEach((dark, part) => {
        image.data[at + part] = dark + (165 + 0.36 * (tint[part] ?? 0) - dark) * share;
      });
    }
    for (let at = 3; at < image.data.length; at += 4) image.data[at] = 255;

    openContext(Object.assign(this.canvas, { width, height: image.height })).putImageData(image, 0, 0);
    ctx.save();
    Object.assign(ctx, { globalCompositeOperation: "multiply", imageSmoothingEnabled: true });
    ctx.drawImage(this.canvas, left, top);
    ctx.globalCompositeOperation = "lighter";
    for (const { x, y } of [...torches, eye]) {
      const halo = ctx.createRadialGradient(x + 0.5, y + 0.4, 0, x + 0.5, y + 0.4, 2.2 * flicker(x));
      halo.addColorStop(0, `${knownMap.floorInfo.light}38`);
      halo.addColorStop(1, `${knownMap.floorInfo.light}00`);
      ctx.fillStyle = halo;
      ctx.fillRect(x - 2, y - 2, 5, 5);
    }
    ctx.restore();
  }
}
