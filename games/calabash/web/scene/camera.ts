import { Camera } from "#web/engine/camera";
import type { Vector } from "#web/engine/input/device";

/** The scene is drawn in units of its own, with this many to a cell. */
export const cell = 40;

/** In cells: the least of the painted border to show, and the room that heads need above the first row. */
const margin = { x: 0.3, y: 0.65 };

/** Fits the whole field into a box, turned by a quarter if need be. */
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

  /** From a place on the field to the scene, whose origin is in the middle of the box. */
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
