import { clamp } from "#web/base/clamp";
import type { Vector } from "#web/base/vector";
import { Camera } from "#web/engine/camera";
import { ease } from "#web/engine/drawing";

/** Scene units per cell. */
export const cell = 40;

/** In cells: the minimum border to show, and headroom for sprites in the first row. */
const margin = { x: 0.3, y: 0.65 };

/** How many cells to show across the narrower side of the viewport, and the least and most px for one. */
const closeUp = { cells: 12.5, least: 34, most: 64 };
const followSeconds = 0.22;

/** Shows the whole field, or follows a unit from closer. In portrait it is rotated by a quarter turn. */
export class FieldCamera extends Camera {
  /** 1 puts the left of the field at the top, and -1 at the bottom. */
  turn: -1 | 0 | 1 = 0;
  /** Half the size of all that it can show, in scene units. */
  extent: Vector = { x: 0, y: 0 };
  private middle: Vector = { x: 0, y: 0 };
  private whole = 1;

  constructor() {
    super({ seconds: 0.25, axes: { x: 0, y: 1 }, frequency: 90 });
  }

  fitField(viewport: Vector, field: Vector, turn: FieldCamera["turn"]): void {
    const [across, down] = turn === 0 ? [field.x, field.y] : [field.y, field.x];
    const [right, bottom] = [cell * (across / 2 + margin.x), cell * (down / 2 + margin.y)];
    this.turn = turn;
    this.middle = { x: field.x / 2, y: field.y / 2 };
    this.fit(viewport, { left: -right, top: -bottom, right, bottom });
    this.whole = this.scale;
    this.extent = {
      x: Math.max(right, viewport.x / 2 / this.scale),
      y: Math.max(bottom, viewport.y / 2 / this.scale),
    };
  }

  /** After `fitField`. */
  closeIn(): void {
    const px = clamp(Math.min(this.viewport.x, this.viewport.y) / closeUp.cells, closeUp.least, closeUp.most);
    this.scale = Math.max(this.whole, px / cell);
    const [right, bottom] = this.turn === 0 ? [this.middle.x, this.middle.y] : [this.middle.y, this.middle.x];
    const half = (axis: keyof Vector, cells: number): number =>
      Math.max(cell * (cells + 1), this.viewport[axis] / 2 / this.scale);
    this.extent = { x: half("x", right), y: half("y", bottom) };
  }

  /** It never shows anything beyond its extent. */
  moveToward(point: Vector, seconds: number): void {
    const along = (axis: keyof Vector): number => {
      const slack = Math.max(0, this.extent[axis] - this.viewport[axis] / 2 / this.scale);
      return ease(this.centre[axis], clamp(point[axis], -slack, slack), seconds, followSeconds);
    };
    this.centre = { x: along("x"), y: along("y") };
  }

  toField(point: Vector): Vector {
    const { x, y } = this.directionOnField(point);
    return { x: x / cell + this.middle.x, y: y / cell + this.middle.y };
  }

  /** From field cells to scene units, whose origin is the field's centre. */
  toScene(place: Vector): Vector {
    const [x, y] = [(place.x - this.middle.x) * cell, (place.y - this.middle.y) * cell];
    return this.turn === 0 ? { x, y } : { x: -this.turn * y, y: this.turn * x };
  }

  directionOnField({ x, y }: Vector): Vector {
    return this.turn === 0 ? { x, y } : { x: this.turn * y, y: -this.turn * x };
  }

  get radians(): number {
    return (this.turn * Math.PI) / 2;
  }
}
