import { reducedMotion } from "#web/base/preferences";
import { ease } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";
import type { Chart, KnownCell } from "../chart";
import type { Area } from "./ground";
import type { Brush } from "./pictures";

const remembered = [92, 96, 138];
const torchReach = 3.5;

/** Torchlight, as a pixel for each cell, which is stretched smoothly and multiplied into the picture. */
export class Light {
  private readonly canvas = document.createElement("canvas");

  draw(
    brush: Brush,
    chart: Chart,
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

    const tint = [1, 3, 5].map((at) => Number.parseInt(chart.stage.light.slice(at, at + 2), 16));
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

    Object.assign(this.canvas, { width, height: image.height }).getContext("2d")?.putImageData(image, 0, 0);
    brush.save();
    Object.assign(brush, { globalCompositeOperation: "multiply", imageSmoothingEnabled: true });
    brush.drawImage(this.canvas, left, top);
    brush.globalCompositeOperation = "lighter";
    for (const { x, y } of [...torches, eye]) {
      const halo = brush.createRadialGradient(x + 0.5, y + 0.4, 0, x + 0.5, y + 0.4, 2.2 * flicker(x));
      halo.addColorStop(0, `${chart.stage.light}38`);
      halo.addColorStop(1, `${chart.stage.light}00`);
      brush.fillStyle = halo;
      brush.fillRect(x - 2, y - 2, 5, 5);
    }
    brush.restore();
  }
}
