// The other players' pointers. They arrive a few times a second, and are eased in between.

import type { Vector } from "#web/base/vector";
import { ease } from "#web/engine/drawing";
import type { Frame } from "../client";
import { at, type Context2D } from "./art";
import type { BoardCamera } from "./camera";
import { drawName } from "./figures";
import { Memory } from "./motion";
import { nameOf, seatColour } from "./seats";
import { drawPointer } from "./stamps";

export class Pointers {
  private readonly places = new Memory<Vector>();

  constructor(private readonly camera: BoardCamera) {}

  draw(ctx: Context2D, { pointers, status }: Frame, seconds: number): void {
    this.places.sweep();
    for (const { seat, at: target } of pointers) {
      const place = this.places.recall(seat, () => ({ x: target.x, y: target.y }));
      place.x = ease(place.x, target.x, seconds, 0.1);
      place.y = ease(place.y, target.y, seconds, 0.1);
      at(ctx, this.camera.toView(place), () => {
        ctx.scale(1 / this.camera.scale, 1 / this.camera.scale);
        drawPointer(ctx, seatColour(seat));
        drawName(ctx, nameOf(status, seat), seatColour(seat), 8, 32);
      });
    }
  }
}
