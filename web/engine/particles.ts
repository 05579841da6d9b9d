// Short-lived effects: sparks, flashes and floating numbers. A particle is a lifetime and a function that draws
// it at a given age, so it needs no integration step and looks the same at any frame rate or replay speed.
// `Particles` ages, expires and fades them for any renderer. `CanvasParticles` adds the kinds for Canvas 2D.

import { reducedMotion } from "../base/preferences";
import type { Vector } from "../base/vector";
import { drawText, easeOut, type TextStyle } from "./drawing";
import { thinned } from "./quality";

/** Where a particle is in its life. One object is reused for every particle, so do not keep it. */
export interface ParticleState {
  /** In seconds. */
  age: number;
  /** From 0 to 1, linearly. */
  progress: number;
  /** From 0 to 1, eased out: the fraction of its path that it has covered. Constant with reduced motion. */
  travel: number;
  /** 1, until it fades out at the end. */
  alpha: number;
}

export interface Particle<Target> {
  /** In seconds, like `delay`. */
  life: number;
  delay?: number;
  draw(target: Target, state: ParticleState): void;
}

interface ParticleOptions {
  /** Beyond this many, the oldest are removed. */
  capacity?: number;
  /** The final fraction of a life, over which `alpha` falls to 0. */
  fade?: number;
  /** The value of `travel` with reduced motion. */
  stillTravel?: number;
}

export class Particles<Target = void> {
  private readonly live: { age: number; particle: Particle<Target> }[] = [];
  private readonly state: ParticleState = { age: 0, progress: 0, travel: 0, alpha: 1 };

  constructor(private readonly options: ParticleOptions = {}) {}

  get count(): number {
    return this.live.length;
  }

  add(particle: Particle<Target>): void {
    this.live.push({ age: -(particle.delay ?? 0), particle });
    if (this.live.length > (this.options.capacity ?? Number.POSITIVE_INFINITY)) this.live.shift();
  }

  /** Removes expired particles in place. The rest keep their order, which is the order of drawing. */
  advance(seconds: number): void {
    let kept = 0;
    for (const entry of this.live) {
      entry.age += seconds;
      if (entry.age < entry.particle.life) this.live[kept++] = entry;
    }
    this.live.length = kept;
  }

  clear(): void {
    this.advance(Number.POSITIVE_INFINITY);
  }

  draw(target: Target): void {
    const { state } = this;
    const { fade = 0.4, stillTravel = 1 } = this.options;
    for (const { age, particle } of this.live) {
      if (age < 0) continue;
      state.age = age;
      state.progress = age / particle.life;
      state.travel = reducedMotion.value ? stillTravel : easeOut(state.progress);
      state.alpha = Math.min(1, (1 - state.progress) / fade);
      this.drawParticle(target, particle, state);
    }
  }

  protected drawParticle(target: Target, particle: Particle<Target>, state: ParticleState): void {
    particle.draw(target, state);
  }
}

type Context = CanvasRenderingContext2D;
type Timing = Pick<Particle<Context>, "life" | "delay">;

interface FloatingText extends Timing, TextStyle {
  text: string;
  from: Vector;
  rise: number;
  /** Called after the text is drawn at height `y`, while `ctx` still has its font. */
  drawIcon?(ctx: Context, y: number): void;
}

interface Burst extends Timing {
  count: number;
  /** Each spark flies in a random direction, to a random distance in this range. */
  reach: { min: number; max: number };
  /** `x` and `y` are the spark's offset from where the burst began. */
  drawSpark(ctx: Context, x: number, y: number, progress: number, index: number): void;
}

/** Each particle is drawn with `globalAlpha` set to its fade. */
export class CanvasParticles extends Particles<Context> {
  addText(floating: FloatingText): void {
    const { text, from, rise, life, delay, drawIcon } = floating;
    const draw = (ctx: Context, { travel }: ParticleState): void => {
      drawText(ctx, text, from.x, from.y - rise * travel, floating);
      drawIcon?.(ctx, from.y - rise * travel);
    };
    this.add({ life, delay, draw });
  }

  addBurst({ count, reach, life, delay, drawSpark }: Burst): void {
    const ends = Array.from({ length: thinned(count) }, () => {
      const angle = 2 * Math.PI * Math.random();
      const distance = reach.min + (reach.max - reach.min) * Math.random();
      return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
    });
    const draw = (ctx: Context, { progress, travel }: ParticleState): void => {
      let index = 0;
      for (const { x, y } of ends) drawSpark(ctx, x * travel, y * travel, progress, index++);
    };
    this.add({ life, delay, draw });
  }

  protected override drawParticle(ctx: Context, particle: Particle<Context>, state: ParticleState): void {
    ctx.globalAlpha = state.alpha;
    particle.draw(ctx, state);
    ctx.globalAlpha = 1;
  }
}
