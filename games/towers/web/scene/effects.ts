// Sparks, blasts, rings, bolts, pings and floating numbers.

import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { drawText } from "#web/engine/drawing";
import { CanvasParticles, type Particle } from "#web/engine/particles";
import { at, type Context2D, drawIcon, drawSprite, ink, outline, oval } from "./art";
import { drawName } from "./figures";
import { slash } from "./stamps";

const maxParticles = 260;

const between = (from: Vector, to: Vector, share: number): Vector => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

export class Effects extends CanvasParticles {
  private limit = maxParticles;

  constructor() {
    super({ stillTravel: 0.5 });
  }

  /** When there are too many, new ones are skipped, so that the rest still finish. */
  override add(particle: Particle<Context2D>): void {
    if (this.count < this.limit) super.add(particle);
  }

  /** For what a player must see, however busy the board is. */
  insist(add: () => void): void {
    this.limit = 2 * maxParticles;
    add();
    this.limit = maxParticles;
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

  /** An icon and a number, which stays for longer than a floating one. */
  announce({ x, y }: Vector, icon: string, text: string, colour: string): void {
    this.add({
      life: 1.6,
      draw: (ctx, { travel }) => {
        drawIcon(ctx, icon, x - 18, y - 16 * travel, 36);
        drawText(ctx, text, x + 2, y - 16 * travel, { size: 26, colour, outline: ink, align: "left" });
      },
    });
  }

  blast(origin: Vector, radius: number): void {
    this.ring(origin, "#ff9a2b", radius);
    this.burst(origin, "#5b4f4c", 10, 0.8 * radius, 8 + radius / 8);
    this.burst(origin, "#ff7a2b", 12, 0.7 * radius, 6 + radius / 9);
    this.burst(origin, "#ffe066", 8, 0.45 * radius, 4 + radius / 10);
  }

  /** Small copies of a sprite fly outward. */
  scatter({ x, y }: Vector, sprite: string, count: number, reach: number): void {
    this.addBurst({
      count,
      reach: { min: 0.5 * reach, max: reach },
      life: 0.6,
      drawSpark: (ctx, across, down) => drawIcon(ctx, sprite, x + across, y + down, 22),
    });
  }

  /** Shots fall all over a circle. */
  rain(centre: Vector, sprite: string, count: number, radius: number): void {
    for (let shot = 0; shot < count; ++shot) {
      const [angle, reach] = [2.4 * shot, radius * Math.sqrt((shot + 0.5) / count)];
      const end = { x: centre.x + reach * Math.cos(angle), y: centre.y + reach * Math.sin(angle) - 10 };
      const start = { x: end.x - 30, y: end.y - 120 };
      this.add({
        life: 0.4,
        delay: 0.3 * Math.random(),
        draw: (ctx, { travel }) =>
          at(ctx, between(start, end, reducedMotion.value ? 1 : travel), () => {
            ctx.rotate(1.33);
            drawSprite(ctx, sprite);
          }),
      });
    }
  }

  /** The trail of something too quick to be seen. It widens, and shortens, toward `to`. */
  streak(from: Vector, to: Vector, colour: string, width: number): void {
    this.add({
      life: 0.16 + width / 150,
      draw: (ctx, { progress }) => {
        const tail = between(from, to, reducedMotion.value ? 0.5 : progress);
        const angle = Math.atan2(to.y - from.y, to.x - from.x);
        for (const [fill, radius] of [
          [colour, width / 2],
          ["#fffbe8", width / 4],
        ] as const) {
          ctx.beginPath();
          ctx.moveTo(tail.x, tail.y);
          ctx.arc(to.x, to.y, radius, angle - Math.PI / 2, angle + Math.PI / 2);
          ctx.fillStyle = fill;
          ctx.fill();
        }
      },
    });
  }

  bolt(from: Vector, to: Vector, colour: string): void {
    const jitter = (): number => 22 * (Math.random() - 0.5);
    const bends = [0.2, 0.4, 0.6, 0.8]
      .map((share) => between(from, to, share))
      .map(({ x, y }) => ({ x: x + jitter(), y: y + jitter() }));
    this.add({
      life: 0.25,
      draw: (ctx) => {
        ctx.beginPath();
        for (const { x, y } of [from, ...bends, to]) ctx.lineTo(x, y);
        outline(ctx, `${ink}66`, 8);
        outline(ctx, colour, 5);
        outline(ctx, "#fff", 1.8);
      },
    });
  }

  slash(place: Vector, from: Vector): void {
    const side = place.x < from.x ? -1 : 1;
    this.add({
      life: 0.2,
      draw: (ctx, { travel }) =>
        at(ctx, place, () => {
          ctx.scale(side, 1);
          ctx.rotate(0.9 * travel - 0.5);
          slash(ctx, 0, 0);
        }),
    });
  }

  /** `pixel` is the size of a screen px: a ping is as large however far out the view is. */
  ping(place: Vector, name: string, colour: string, pixel: number): void {
    this.add({
      life: 2.4,
      draw: (ctx, { age }) =>
        at(ctx, place, () => {
          const ripple = reducedMotion.value ? 0.6 : (age / 0.8) % 1;
          ctx.scale(pixel, pixel);
          oval(ctx, 0, 0, 14 + 30 * ripple, 14 + 30 * ripple, `${colour}33`);
          outline(ctx, ink, 8 * (1 - ripple) + 0.1);
          outline(ctx, colour, 5 * (1 - ripple) + 0.1);
          drawIcon(ctx, "icon-ping", 0, 0, 34);
          drawName(ctx, name, colour, 0, 28);
        }),
    });
  }

  /** The sprite falls over and fades. */
  topple(origin: Vector, picture: string, scale: number): void {
    const side = Math.random() < 0.5 ? -1 : 1;
    this.add({
      life: 0.45,
      draw: (ctx, { progress, travel }) =>
        at(ctx, origin, () => {
          ctx.rotate(side * 1.5 * travel);
          drawSprite(ctx, picture, 0, 0, scale * (1 - 0.3 * progress));
        }),
    });
  }
}
