import type { Container } from "pixi.js";
import { reducedMotion } from "#web/base/preferences";
import { ease } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";

/** The widest shake, in CSS px. This much of the view box is kept off the screen, so that its edge never shows. */
const mostTrauma = 18;

/** Follows the player. It never shows more than the host's view box has in it, whatever the window. */
export class Camera {
  centre: Vector = { x: 0, y: 0 };
  scale = 0;
  private lag: Vector = { x: 0, y: 0 };
  private eye: Vector | undefined;
  private trauma = 0;

  shake(amount: number): void {
    if (!reducedMotion.value) this.trauma = Math.min(mostTrauma, this.trauma + amount);
  }

  follow(eye: Vector, view: Vector, seconds: number): void {
    // The box fills the window. On an upright screen that would leave too narrow a strip, so it gives up a
    // little at the top and bottom, behind the HUD.
    const tallness = innerHeight > innerWidth ? 0.76 : 1;
    const scale = Math.max(
      (innerWidth + mostTrauma) / view.x,
      (innerHeight * tallness + mostTrauma) / view.y,
    );
    this.scale = this.scale === 0 || reducedMotion.value ? scale : ease(this.scale, scale, seconds, 0.15);

    // The camera keeps exactly to its player, and glides only when the view passes to another nearby.
    const jump = this.eye ? Math.hypot(eye.x - this.eye.x, eye.y - this.eye.y) : 0;
    if (this.eye && jump > view.y / 8 && jump < view.y && !reducedMotion.value)
      this.lag = { x: this.eye.x - eye.x, y: this.eye.y - eye.y };
    this.eye = eye;
    this.lag = { x: ease(this.lag.x, 0, seconds, 0.25), y: ease(this.lag.y, 0, seconds, 0.25) };
    this.centre = { x: eye.x + this.lag.x, y: eye.y + this.lag.y };
    this.trauma = ease(this.trauma, 0, seconds, 0.07);
  }

  apply(world: Container): void {
    const tremble = (): number => this.trauma * (Math.random() - 0.5);
    world.scale.set(this.scale);
    world.pivot.copyFrom(this.centre);
    world.position.set(innerWidth / 2 + tremble(), innerHeight / 2 + tremble());
  }

  sees({ x, y }: Vector, margin: number): boolean {
    return (
      Math.abs(x - this.centre.x) < innerWidth / 2 / this.scale + margin &&
      Math.abs(y - this.centre.y) < innerHeight / 2 / this.scale + margin
    );
  }

  toScreen({ x, y }: Vector): Vector {
    return {
      x: (x - this.centre.x) * this.scale + innerWidth / 2,
      y: (y - this.centre.y) * this.scale + innerHeight / 2,
    };
  }

  toWorld({ x, y }: Vector): Vector {
    return {
      x: (x - innerWidth / 2) / this.scale + this.centre.x,
      y: (y - innerHeight / 2) / this.scale + this.centre.y,
    };
  }
}
