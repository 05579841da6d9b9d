// The area that a skill covers, in scene units.

import { Shape } from "#generated/calabash_generated";
import type { Vector } from "#web/base/vector";
import type { Zone } from "../client";
import { cell, type FieldCamera } from "./camera";
import { lerp, oval, polyline, shifted } from "./painter";

export class SkillArea {
  readonly shape: Shape;
  readonly from: Vector;
  readonly to: Vector;
  readonly size: number;
  readonly radians: number;

  constructor(zone: Zone, camera: FieldCamera) {
    this.shape = zone.shape;
    this.from = camera.toScene(zone.from);
    this.to = camera.toScene(zone.to);
    this.size = zone.size * cell;
    this.radians = Math.atan2(this.to.y - this.from.y, this.to.x - this.from.x);
  }

  /** The outline, grown to the fraction `share` of its full size. */
  path(share = 1): Path2D {
    if (this.shape === Shape.Circle) return oval(this.to, this.size * share);
    return polyline(this.at(0, -1), this.at(share, -1), this.at(share, 1), this.at(0, 1));
  }

  /** Whether a point is in it, or within `margin` of it. */
  isNear({ x, y }: Vector, margin: number): boolean {
    if (this.shape === Shape.Circle) return Math.hypot(x - this.to.x, y - this.to.y) < this.size + margin;
    const [cos, sin, right, down] = [
      Math.cos(this.radians),
      Math.sin(this.radians),
      x - this.from.x,
      y - this.from.y,
    ];
    const [along, length] = [
      right * cos + down * sin,
      Math.hypot(this.to.x - this.from.x, this.to.y - this.from.y),
    ];
    const width = this.size * (this.shape === Shape.Cone ? Math.max(0, along) / length : 1);
    return along > -margin && along < length + margin && Math.abs(down * cos - right * sin) < width + margin;
  }

  /** A random point in the area, and the effect's direction there. */
  scatter(): { at: Vector; radians: number; along: number } {
    const along = this.shape === Shape.Line ? Math.random() : Math.sqrt(Math.random());
    if (this.shape === Shape.Cone || this.shape === Shape.Line) {
      return { at: this.at(along, 2 * Math.random() - 1), radians: this.radians, along };
    }
    const radians = 2 * Math.PI * Math.random();
    const reach = along * Math.max(this.size, cell / 2);
    return { at: shifted(this.to, Math.cos(radians) * reach, Math.sin(radians) * reach), radians, along };
  }

  private at(along: number, across: number): Vector {
    const aside = across * this.size * (this.shape === Shape.Cone ? along : 1);
    const onAxis = lerp(this.from, this.to, along);
    return shifted(onAxis, -Math.sin(this.radians) * aside, Math.cos(this.radians) * aside);
  }
}
