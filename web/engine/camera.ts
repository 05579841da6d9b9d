// A 2D camera: the world point at the centre of the viewport, and a scale. It holds no canvas: a game
// draws by translating to `origin` and scaling by `scale`. A game either calls `follow` every frame, or
// calls `fit` when the viewport changes and then lets the player `pan` and `zoom` within the fitted view.

import { clamp } from "../base/clamp";
import { reducedMotion } from "../base/preferences";
import type { Vector } from "../base/vector";
import { ease } from "./drawing";

interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

interface ShakeStyle {
  /** The amplitude falls linearly to zero over this time. */
  seconds: number;
  /** The factor of the amplitude on each axis. */
  axes: Vector;
  /** Of a sine wave, in radians a second. Without it, the offset is random each frame. */
  frequency?: number;
}

const glideSeconds = 0.25;

export class Camera {
  centre: Vector = { x: 0, y: 0 };
  /** Screen pixels per world unit. */
  scale = 1;
  /** In screen pixels. */
  viewport: Vector = { x: 1, y: 1 };

  private fitted = { centre: this.centre, scale: 1, maxScale: 1 };
  private target: Vector | undefined;
  private readonly lag = { x: 0, y: 0 };
  private readonly shaking = { amplitude: 0, secondsLeft: 0, x: 0, y: 0 };

  constructor(private readonly shakeStyle: ShakeStyle = { seconds: 0.25, axes: { x: 1, y: 1 } }) {}

  /** Where on the screen to draw the world's origin. Only this includes the shake, so aim is unaffected. */
  get origin(): Vector {
    return {
      x: this.viewport.x / 2 - this.centre.x * this.scale + this.shaking.x,
      y: this.viewport.y / 2 - this.centre.y * this.scale + this.shaking.y,
    };
  }

  toScreen({ x, y }: Vector): Vector {
    const { centre, scale, viewport } = this;
    return { x: (x - centre.x) * scale + viewport.x / 2, y: (y - centre.y) * scale + viewport.y / 2 };
  }

  toWorld({ x, y }: Vector): Vector {
    const { centre, scale, viewport } = this;
    return { x: (x - viewport.x / 2) / scale + centre.x, y: (y - viewport.y / 2) / scale + centre.y };
  }

  /** Whether a world point is in view, or within `margin` world units of it. */
  sees({ x, y }: Vector, margin: number): boolean {
    return (
      Math.abs(x - this.centre.x) < this.viewport.x / 2 / this.scale + margin &&
      Math.abs(y - this.centre.y) < this.viewport.y / 2 / this.scale + margin
    );
  }

  /** Keeps `target` exactly centred, but glides after a jump whose length is within `glide`. */
  follow(target: Vector, seconds: number, glide = { min: 0, max: 0 }): void {
    const { lag, target: previous = target } = this;
    const jump = Math.hypot(previous.x - target.x, previous.y - target.y);
    const glides = jump > glide.min && jump < glide.max && !reducedMotion.value;
    lag.x = ease(glides ? previous.x - target.x : lag.x, 0, seconds, glideSeconds);
    lag.y = ease(glides ? previous.y - target.y : lag.y, 0, seconds, glideSeconds);
    this.target = target;
    this.centre = { x: target.x + lag.x, y: target.y + lag.y };
  }

  /** Shows all of `bounds`, as large as the viewport and `maxScale` allow. */
  fit(viewport: Vector, { left, top, right, bottom }: Bounds, maxScale = Number.POSITIVE_INFINITY): void {
    this.viewport = viewport;
    this.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.scale = Math.min(viewport.x / (right - left), viewport.y / (bottom - top), maxScale);
    this.fitted = { centre: this.centre, scale: this.scale, maxScale };
  }

  /** Drags the world by screen pixels, but never shows anything outside the fitted view. */
  pan(by: Vector): void {
    const { centre, scale, viewport, fitted } = this;
    const along = (axis: keyof Vector): number => {
      const slack = (viewport[axis] / 2) * (1 / fitted.scale - 1 / scale);
      return clamp(centre[axis] - by[axis] / scale, fitted.centre[axis] - slack, fitted.centre[axis] + slack);
    };
    this.centre = { x: along("x"), y: along("y") };
  }

  /** Zooms no further out than the fitted view. The world point under the screen point `about` stays there. */
  zoom(factor: number, about: Vector): void {
    const anchor = this.toWorld(about);
    this.scale = clamp(this.scale * factor, this.fitted.scale, this.fitted.maxScale);
    const { x, y } = this.toScreen(anchor);
    this.pan({ x: about.x - x, y: about.y - y });
  }

  /** Adds to the shake's amplitude, up to `limit`. Both are in screen pixels. */
  shake(amplitude: number, limit = amplitude): void {
    if (reducedMotion.value) return;
    this.shaking.amplitude = Math.min(limit, this.shakeAmplitude + amplitude);
    this.shaking.secondsLeft = this.shakeStyle.seconds;
    this.advanceShake(0);
  }

  /** Call it once a frame. An infinite time ends the shake. */
  advanceShake(seconds: number): void {
    const { shaking } = this;
    const { axes, frequency } = this.shakeStyle;
    shaking.secondsLeft = Math.max(0, shaking.secondsLeft - seconds);
    const wave = (): number =>
      frequency ? Math.sin(frequency * shaking.secondsLeft) : 2 * Math.random() - 1;
    shaking.x = axes.x * this.shakeAmplitude * wave();
    shaking.y = axes.y * this.shakeAmplitude * wave();
  }

  private get shakeAmplitude(): number {
    return (this.shaking.amplitude * this.shaking.secondsLeft) / this.shakeStyle.seconds;
  }
}
