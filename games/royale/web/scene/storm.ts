import { Container } from "pixi.js";
import type { Vector } from "#web/engine/input/device";
import type { Frame } from "../client";
import { Band, outward } from "./band";

const sides = 240;
const beyondTheMap = 40_000;

function ring(centre: Vector, radius: number): Vector[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * i) / sides;
    return {
      x: centre.x + Math.max(radius, 1) * Math.cos(angle),
      y: centre.y + Math.max(radius, 1) * Math.sin(angle),
    };
  });
}

/** Everything outside the safe zone, and the line of the next one. */
export class Storm {
  private readonly cloud = new Band(sides, 0x5a1ed2, 0.46);
  private readonly glow = new Band(sides, 0xd79bff, 0.4);
  private readonly edge = new Band(sides, 0xf3dcff);
  private readonly next = new Band(sides, 0xffffff, 0.55);
  readonly layer = new Container({ children: [this.next, this.cloud, this.glow, this.edge] });
  private time = 0;

  update({ zone: { now, next } }: Frame, seconds: number): void {
    this.time += seconds;
    const rim = ring(now, now.radius);
    const reaching = (band: Band, width: number): void =>
      band.span(rim, (point) => outward(now, point, now.radius + width));
    reaching(this.cloud, beyondTheMap);
    reaching(this.glow, 40 + 10 * Math.sin(3 * this.time));
    reaching(this.edge, 7);
    this.next.span(ring(next, next.radius), (point) => outward(next, point, next.radius + 6));
  }
}
