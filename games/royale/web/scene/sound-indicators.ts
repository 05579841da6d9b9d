import { EffectKind } from "#generated/royale_generated";
import type { Frame } from "../client";
import type { Painter } from "./painter";

const fadeSeconds = 0.9;
/** In CSS px. */
const fromThePlayer = 96;

/** Arcs around the player, toward shots that are heard and not seen. */
export class SoundIndicators {
  /** By angle. */
  private readonly alphas = new Map<number, number>();

  constructor(private readonly painter: Painter) {}

  draw({ effects, eye }: Frame, seconds: number): void {
    for (const { kind, angle } of effects) if (kind === EffectKind.Heard) this.alphas.set(angle, 0.9);
    const px = 1 / this.painter.camera.scale;
    for (const [angle, alpha] of this.alphas) {
      const [x, y] = [
        eye.x + fromThePlayer * px * Math.cos(angle),
        eye.y + fromThePlayer * px * Math.sin(angle),
      ];
      this.painter.sprite("heard", x, y, { rotation: angle, scale: 0.4 * px, alpha });
      this.alphas.set(angle, Math.max(0, alpha - seconds / fadeSeconds));
    }
  }
}
