// Sparks, smoke, rings, coins and floating numbers.

import { reducedMotion } from "#web/base/preferences";
import { easeOut, font } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";
import { at, type Brush, ink, outline, oval, stamp } from "./art";

interface Effect {
  origin: Vector;
  age: number;
  lasts: number;
  /** `share` goes from 0 to 1 over its life. */
  draw(brush: Brush, share: number): void;
}

const mostEffects = 260;

const travel = (share: number): number => (reducedMotion.value ? 0.5 : easeOut(share));

export class Effects {
  private running: Effect[] = [];

  clear(): void {
    this.running = [];
  }

  draw(brush: Brush, seconds: number): void {
    for (const effect of this.running) effect.age += seconds;
    this.running = this.running.filter(({ age, lasts }) => age < lasts);
    for (const { origin, age, lasts, draw } of this.running) {
      at(brush, origin, () => {
        brush.globalAlpha = Math.min(1, 2.5 * (1 - age / lasts));
        draw(brush, age / lasts);
      });
    }
  }

  burst(origin: Vector, colour: string, count: number, reach: number, size: number): void {
    const specks = Array.from({ length: count }, () => ({
      angle: 2 * Math.PI * Math.random(),
      far: reach * (0.4 + 0.6 * Math.random()),
    }));
    this.add(origin, 0.3 + size / 40, (brush, share) => {
      const radius = size * (1 - 0.7 * share);
      for (const { angle, far } of specks) {
        const out = far * travel(share);
        oval(
          brush,
          out * Math.cos(angle),
          0.7 * out * Math.sin(angle) - size * share,
          radius,
          radius,
          colour,
        );
      }
    });
  }

  ring(origin: Vector, colour: string, radius: number): void {
    this.add(origin, 0.4, (brush, share) => {
      const reach = radius * (reducedMotion.value ? 1 : easeOut(share));
      oval(brush, 0, 0, reach, reach, `${colour}44`);
      outline(brush, colour, 1 + 6 * (1 - share));
    });
  }

  words(origin: Vector, text: string, colour: string, size: number, icon?: string): void {
    this.add(origin, 0.9, (brush, share) => {
      const y = -30 - 30 * travel(share);
      brush.font = `900 ${size}px ${font}`;
      brush.textAlign = icon ? "left" : "center";
      brush.textBaseline = "middle";
      brush.strokeStyle = ink;
      brush.lineWidth = size / 4.5;
      brush.strokeText(text, 0, y);
      brush.fillStyle = colour;
      brush.fillText(text, 0, y);
      if (icon) stamp(brush, icon, -size / 2, y - 1, size / 26);
    });
  }

  /** The picture keels over and fades. */
  topple(origin: Vector, picture: string): void {
    const side = Math.random() < 0.5 ? -1 : 1;
    this.add(origin, 0.45, (brush, share) => {
      brush.rotate(side * 1.5 * travel(share));
      stamp(brush, picture, 0, 0, 1 - 0.3 * share);
    });
  }

  private add(origin: Vector, lasts: number, draw: Effect["draw"]): void {
    if (this.running.length < mostEffects) this.running.push({ origin, age: 0, lasts, draw });
  }
}
