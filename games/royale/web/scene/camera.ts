import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { Camera } from "#web/engine/camera";
import { ease } from "#web/engine/drawing";

/** In CSS px. This much of the view box is kept off each side of the screen, so that its edge never shows. */
const maxShake = 9;

/** Follows the player. Whatever the window's size, it shows no more than the host's view box. */
export class PlayerCamera extends Camera {
  /** Zero until the first frame. */
  override scale = 0;
  override viewport = { x: innerWidth, y: innerHeight };

  constructor() {
    super({ seconds: 0.14, axes: { x: 1, y: 1 } });
  }

  override shake(amplitude: number): void {
    super.shake(amplitude, maxShake);
  }

  update(eye: Vector, view: Vector, seconds: number): void {
    this.viewport = { x: innerWidth, y: innerHeight };
    // The box covers the window. In portrait that would show too narrow a strip, so there the box leaves the top
    // and bottom uncovered, behind the HUD.
    const height = innerHeight > innerWidth ? 0.76 * innerHeight : innerHeight;
    const scale = Math.max((innerWidth + 2 * maxShake) / view.x, (height + 2 * maxShake) / view.y);
    // It ends exactly, because pictures are cached for one scale.
    const isThere = this.scale === 0 || reducedMotion.value || Math.abs(this.scale / scale - 1) < 0.002;
    this.scale = isThere ? scale : ease(this.scale, scale, seconds, 0.15);
    // Glide only when the view passes to another player nearby.
    this.follow(eye, seconds, { min: view.y / 8, max: view.y });
  }
}
