import { Container } from "pixi.js";
import type { Vector } from "#web/base/vector";
import type { Frame } from "../client";
import { outward, StripMesh } from "./strip-mesh";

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

/** Shades everything outside the safe zone, and outlines the next zone. */
export class Storm {
  private readonly cloud = new StripMesh(sides, 0x5a1ed2, 0.46);
  private readonly glow = new StripMesh(sides, 0xd79bff, 0.4);
  private readonly edge = new StripMesh(sides, 0xf3dcff);
  private readonly next = new StripMesh(sides, 0xffffff, 0.55);
  readonly layer = new Container({ children: [this.next, this.cloud, this.glow, this.edge] });
  private time = 0;

  update({ zone: { now, next } }: Frame, seconds: number): void {
    this.time += seconds;
    const rim = ring(now, now.radius);
    const reaching = (strip: StripMesh, width: number): void =>
      strip.span(rim, (point) => outward(now, point, now.radius + width));
    reaching(this.cloud, beyondTheMap);
    reaching(this.glow, 40 + 10 * Math.sin(3 * this.time));
    reaching(this.edge, 7);
    this.next.span(ring(next, next.radius), (point) => outward(next, point, next.radius + 6));
  }
}
