// Sparks, smoke, rings, coins and floating numbers.

import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { CanvasParticles, type Particle } from "#web/engine/particles";
import { at, type Context2D, drawSprite, ink, outline, oval } from "./art";

const maxParticles = 260;

export class Effects extends CanvasParticles {
  constructor() {
    super({ stillTravel: 0.5 });
  }

  /** When there are too many, new ones are skipped, so that the rest still finish. */
  override add(particle: Particle<Context2D>): void {
    if (this.count < maxParticles) super.add(particle);
  }

  burst(origin: Vector, colour: string, count: number, reach: number, size: number): void {
    this.addBurst({
      count,
      reach: { min: 0.4 * reach, max: reach },
      life: 0.3 + size / 40,
      drawSpark: (ctx, x, y, progress) => {
        const radius = size * (1 - 0.7 * progress);
        oval(ctx, origin.x + x, origin.y + 0.7 * y - size * progress, radius, radius, colour);
      },
    });
  }

  ring({ x, y }: Vector, colour: string, radius: number): void {
    this.add({
      life: 0.4,
      draw: (ctx, { progress, travel }) => {
        const reach = reducedMotion.value ? radius : radius * travel;
        oval(ctx, x, y, reach, reach, `${colour}44`);
        outline(ctx, colour, 1 + 6 * (1 - progress));
      },
    });
  }

  float({ x, y }: Vector, text: string, colour: string, size: number, icon?: string): void {
    this.addText({
      text,
      from: { x, y: y - 30 },
      rise: 30,
      life: 0.9,
      size,
      colour,
      outline: ink,
      outlineWidth: size / 4.5,
      align: icon ? "left" : "center",
      drawIcon: (ctx, height) => icon && drawSprite(ctx, icon, x - size / 2, height - 1, size / 26),
    });
  }

  /** The sprite falls over and fades. */
  topple(origin: Vector, picture: string): void {
    const side = Math.random() < 0.5 ? -1 : 1;
    this.add({
      life: 0.45,
      draw: (ctx, { progress, travel }) =>
        at(ctx, origin, () => {
          ctx.rotate(side * 1.5 * travel);
          drawSprite(ctx, picture, 0, 0, 1 - 0.3 * progress);
        }),
    });
  }
}
