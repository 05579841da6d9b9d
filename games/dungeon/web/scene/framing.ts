// While a spell is aimed, the camera moves and zooms out just enough to keep every cell that it can reach clear of the
// HUD. The styles say where the HUD is, as the canvas's `scroll-padding`.

import { clamp } from "#web/base/clamp";
import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import type { Camera } from "#web/engine/camera";
import { ease } from "#web/engine/drawing";
import type { Surface } from "#web/engine/surface";

const easeSeconds = 0.06;

/** `pan` is in cells. */
interface Adjustment {
  zoom: number;
  pan: Vector;
}

const none: Adjustment = { zoom: 1, pan: { x: 0, y: 0 } };

function adjustmentFor(cells: Vector[], camera: Camera, { element, density }: Surface): Adjustment {
  const style = getComputedStyle(element);
  const along = (axis: keyof Vector, ...paddings: string[]) => {
    const [before = 0, after = 0] = paddings.map((padding) => density * Number.parseFloat(padding));
    const places = cells.map((cell) => cell[axis] - camera.centre[axis]);
    const [first, last] = [Math.min(...places), Math.max(...places) + 1];
    const [from, to] = [before - camera.viewport[axis] / 2, camera.viewport[axis] / 2 - after];
    return {
      largestScale: (to - from) / (last - first),
      panAt: (scale: number) => clamp(0, last - to / scale, first - from / scale),
    };
  };
  const across = along("x", style.scrollPaddingLeft, style.scrollPaddingRight);
  const down = along("y", style.scrollPaddingTop, style.scrollPaddingBottom);
  // Below half of its usual size, a cell would be too small to tap.
  const scale = clamp(Math.min(across.largestScale, down.largestScale), camera.scale / 2, camera.scale);
  return { zoom: scale / camera.scale, pan: { x: across.panAt(scale), y: down.panAt(scale) } };
}

export class Framing {
  private now = none;

  /** Call it each frame, once the camera is on the hero at its usual scale. With no cells it eases back to that. */
  apply(camera: Camera, surface: Surface, cells: Vector[], seconds: number): void {
    const wanted = cells.length > 0 ? adjustmentFor(cells, camera, surface) : none;
    // It ends exactly, so that the usual scale is again a whole number of pixels per texel.
    const toward = (from: number, to: number): number =>
      reducedMotion.value || Math.abs(from - to) < 0.005 ? to : ease(from, to, seconds, easeSeconds);
    const zoom = toward(this.now.zoom, wanted.zoom);
    const pan = { x: toward(this.now.pan.x, wanted.pan.x), y: toward(this.now.pan.y, wanted.pan.y) };
    this.now = { zoom, pan };
    camera.scale = Math.floor(camera.scale * zoom);
    camera.centre = { x: camera.centre.x + pan.x, y: camera.centre.y + pan.y };
  }
}
