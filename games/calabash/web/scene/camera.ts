import type { Vector } from "#web/base/vector";
import { Camera } from "#web/engine/camera";

/** Scene units per cell. */
export const cell = 40;

/** In cells: the minimum border to show, and headroom for sprites in the first row. */
const margin = { x: 0.3, y: 0.65 };

/** Fits the whole field into the viewport, rotated by a quarter turn in portrait. */
export class FieldCamera extends Camera {
  /** 1 puts the left of the field at the top, and -1 at the bottom. */
  turn: -1 | 0 | 1 = 0;
  private middle: Vector = { x: 0, y: 0 };

  constructor() {
    super({ seconds: 0.25, axes: { x: 0, y: 1 }, frequency: 90 });
  }

  fitField(viewport: Vector, field: Vector, turn: FieldCamera["turn"]): void {
    const [across, down] = turn === 0 ? [field.x, field.y] : [field.y, field.x];
    const [right, bottom] = [cell * (across / 2 + margin.x), cell * (down / 2 + margin.y)];
    this.turn = turn;
    this.middle = { x: field.x / 2, y: field.y / 2 };
    this.fit(viewport, { left: -right, top: -bottom, right, bottom });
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
