import { Group } from "three";
import type { Place } from "../client";
import type { Plot } from "../reports";
import { Outline } from "./outline";

const most = 6;
/** In blocks. */
const reach = 12;

/** A frame round each plot that is near, at the player's own height. */
export class PlotBorders extends Group {
  private readonly frames = Array.from({ length: most }, () => new Outline("#ffbe46"));

  constructor() {
    super();
    this.add(...this.frames);
  }

  show(plots: Plot[], eye: Place): void {
    const near = plots.filter(
      ({ area: { min, max } }) =>
        Math.max(min.x - eye.x, eye.x - max.x, min.z - eye.z, eye.z - max.z) < reach,
    );
    const bottom = Math.floor(eye.y - 1.5) + 0.1;
    for (const [number, frame] of this.frames.entries()) {
      const area = near[number]?.area;
      frame.show(area ? { min: { ...area.min, y: bottom }, max: { ...area.max, y: bottom + 0.9 } } : null);
    }
  }
}
