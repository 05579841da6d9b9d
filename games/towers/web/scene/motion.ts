// What the scene remembers of each figure between frames, so that it turns and walks smoothly.
//
// The simulation changes a heading in one step, and at four times the speed a step is under two frames. So turning is
// eased in real time, whatever the game's speed, and a stride is never quicker than the eye can follow.

import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { ease, noise } from "#web/engine/drawing";

/** In radians of the walk cycle a second. */
const quickestPace = 24;
const flipSeconds = 0.06;
const glideSeconds = 0.12;

const isZero = ({ x, y }: Vector): boolean => x === 0 && y === 0;

export class TowerPose {
  angle: number;
  /** From 1 at a shot, or at being built, down to 0. */
  recoil = 0;
  bounce = 0;
  /** The angle follows this, which follows the target: two easings in a row start gently as well as stop gently. */
  private lead: number;

  constructor(seed: number) {
    this.angle = this.lead = Math.PI * (0.6 + noise(seed, 0, 1) / 2);
  }

  /** `speed` is the game's. A turret turns somewhat faster with it, to keep up. */
  advance(heading: Vector, seconds: number, speed: number): void {
    const time = 0.03 + 0.025 / speed;
    const off = isZero(heading) ? 0 : Math.atan2(heading.y, heading.x) - this.lead;
    this.lead += ease(0, Math.atan2(Math.sin(off), Math.cos(off)), seconds, time);
    this.angle = ease(this.angle, this.lead, seconds, time);
    this.recoil = ease(this.recoil, 0, seconds, 0.1);
    this.bounce = Math.max(0, this.bounce - 2.5 * seconds);
  }
}

/** An enemy's or a unit's. */
export class Gait {
  /** From -1, left, to 1. It passes through 0 as the figure turns round. */
  facing: number;
  /** The phase of its walk. */
  pace: number;
  /** From 0, standing, to 1. */
  walking = 0;
  /** From 1 at a blow down to 0. */
  swing = 0;
  /** From 0 to 1, in a fight hand to hand. */
  engaged = 0;
  /** From 0 to 1, under the ground. */
  sunk: number;
  /** How far it is drawn from where it is, after being thrown. */
  readonly lag = { x: 0, y: 0 };
  travelled = 0;
  private side: number;

  constructor(
    id: number,
    private at: Vector,
    heading: Vector,
    burrowed = false,
  ) {
    this.sunk = Number(burrowed);
    this.pace = id;
    this.facing = this.side = heading.x < 0 ? -1 : 1;
  }

  /** `at` is in the board's px, `heading` in view space, and `stride` is the px for a radian of the walk. */
  advance(at: Vector, heading: Vector, stride: number, seconds: number): void {
    const moved = Math.hypot(at.x - this.at.x, at.y - this.at.y);
    this.at = at;
    if (Math.abs(heading.x) > 0.17 * Math.hypot(heading.x, heading.y)) this.side = Math.sign(heading.x);
    this.facing = ease(this.facing, this.side, seconds, flipSeconds);
    this.pace += Math.min(moved / stride, quickestPace * seconds);
    this.walking = ease(this.walking, moved > 0 ? 1 : 0, seconds, 0.08);
    this.swing = Math.max(0, this.swing - 4 * seconds);
    this.lag.x = ease(this.lag.x, 0, seconds, glideSeconds);
    this.lag.y = ease(this.lag.y, 0, seconds, glideSeconds);
  }

  /** Spreads a jump to `at` over the next frames. Call it before `advance`. */
  glideTo(at: Vector): void {
    if (reducedMotion.value) return;
    this.lag.x += this.at.x - at.x;
    this.lag.y += this.at.y - at.y;
  }

  /** The scale across. It is never so thin that the figure vanishes. */
  get width(): number {
    if (reducedMotion.value) return this.side;
    return (this.facing < 0 ? -1 : 1) * Math.max(0.25, Math.abs(this.facing));
  }
}

/** Values by id. One that is not asked for between two sweeps is forgotten. */
export class Memory<Value> {
  private before = new Map<number, Value>();
  private now = new Map<number, Value>();

  recall(id: number, make: () => Value): Value {
    const value = this.now.get(id) ?? this.before.get(id) ?? make();
    this.now.set(id, value);
    return value;
  }

  find(id: number): Value | undefined {
    return this.now.get(id) ?? this.before.get(id);
  }

  sweep(): void {
    this.before.clear();
    [this.before, this.now] = [this.now, this.before];
  }

  clear(): void {
    this.before.clear();
    this.now.clear();
  }
}
