// What passes: particles, floating words, and the flash of a skill on the ground.

import { EventKind, Presence, Shape } from "#generated/calabash_generated";
import { reducedMotion } from "#web/base/preferences";
import { easeOut } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";
import type { Event, Frame } from "../core";
import { t } from "../messages";
import { type Roster, skillName } from "../roster";
import { gold, red } from "./art";
import { type Camera, cell } from "./camera";
import { type Look, lookOf, type Motion } from "./looks";
import { outline, type Pen, shifted } from "./pen";
import { Patch } from "./zones";

interface Effect {
  /** Negative until it starts. */
  age: number;
  life: number;
  layer: "ground" | "air" | "words";
  /** `share` is how much of its life has passed. */
  draw(pen: Pen, share: number): void;
}

const mostEffects = 400;
const shakeSeconds = 0.25;

const fadeOut = (share: number): number => Math.min(1, 3 * (1 - share));
const travelled = (share: number): number => (reducedMotion.value ? 0 : easeOut(share));

/** Where a particle is, from where it began, and the way that the effect runs there. */
const motions: Record<Motion, (way: Vector, share: number) => Vector> = {
  burst: ({ x, y }, share) => ({ x: x * share, y: y * share }),
  gather: ({ x, y }, share) => ({ x: x * (1 - share), y: y * (1 - share) }),
  rise: (_, share) => ({ x: 0, y: -share }),
  fall: (_, share) => ({ x: 0, y: 1.5 * (share - 1) }),
  swirl: ({ x, y }, share) => ({ x: -1.5 * y * share - x * share, y: 1.5 * x * share - y * share }),
};

export class Effects {
  private all: Effect[] = [];
  private shaking = 0;

  constructor(private readonly camera: Camera) {}

  /** How far to jolt the picture. */
  get shake(): number {
    return reducedMotion.value ? 0 : Math.sin(this.shaking * 90) * this.shaking * 16;
  }

  clear(): void {
    this.all = [];
    this.shaking = 0;
  }

  update(frame: Frame, roster: Roster, seconds: number): void {
    this.shaking = Math.max(0, this.shaking - seconds);
    for (const effect of this.all) effect.age += seconds;
    for (const event of frame.events) this.show(event, frame, roster);
    this.all = this.all.filter(({ age, life }) => age < life).slice(-mostEffects);
  }

  draw(pen: Pen, layer: Effect["layer"]): void {
    for (const effect of this.all) {
      if (effect.layer === layer && effect.age >= 0) effect.draw(pen, effect.age / effect.life);
    }
  }

  /** A few particles about a place. */
  puff(
    at: Vector,
    { picture, count, size, motion }: Pick<Look, "picture" | "count" | "size" | "motion">,
  ): void {
    const turn = Math.random();
    for (let i = 0; i < count; ++i)
      this.particle(picture, at, size, motion, 2 * Math.PI * (turn + i / count));
  }

  private show(event: Event, frame: Frame, roster: Roster): void {
    const skill = roster.skillOf(event);
    const look = lookOf(skill);
    if (event.kind === EventKind.Struck) this.strike(new Patch(event.zone, this.camera), look);
    const figure = frame.figures[event.unit];
    if (!figure || figure.presence === Presence.Unknown) return;
    const at = shifted(this.camera.toScene(figure.at), 0, -cell / 4);
    const steered = frame.camps[frame.side]?.steered;

    switch (event.kind) {
      case EventKind.Hit:
        this.puff(at, { picture: "fx-spark", count: 3, size: 0.4, motion: "burst" });
        if (event.unit === steered) this.float(`−${event.amount}`, at, 22, red, roster.picture(event.by));
        else
          this.float(
            `${event.amount}`,
            at,
            event.by === steered ? 24 : 14,
            event.by === steered ? gold : "#fff",
          );
        break;
      case EventKind.Drained:
        this.float(`${event.amount}`, at, 13, "#f3c9ff");
        break;
      case EventKind.Blocked:
        this.float(t("hud.blocked"), at, 13, gold);
        break;
      case EventKind.Healed:
        this.float(`+${event.amount}`, at, 16, "#8dff8a");
        break;
      case EventKind.Cast:
        if (!skill || (look.quiet && event.unit !== steered)) break;
        this.puff(at, { ...look, count: 5, size: 0.5 });
        this.float(
          skillName(skill),
          shifted(at, 0, event.unit === steered ? -1.3 * cell : -cell / 2),
          15,
          "#fff",
          `skill-${skill.id}`,
          1.3,
        );
        break;
      case EventKind.Levelled:
        this.puff(at, { picture: "fx-star", count: 7, size: 0.45, motion: "burst" });
        if (event.unit === steered)
          this.float(t("hud.levelUp", { level: event.amount }), at, 22, gold, "fx-star", 1.6);
        break;
      case EventKind.Fell:
        this.puff(at, { picture: "fx-dust", count: 8, size: 0.8, motion: "burst" });
        if (event.unit === steered || event.by === steered) this.shaking = shakeSeconds;
        break;
    }
  }

  private strike(patch: Patch, look: Look): void {
    if (look.shakes) this.shaking = shakeSeconds;
    const draw = (pen: Pen, share: number): void => {
      if (patch.shape === Shape.None) {
        pen.stroke(outline(patch.from, patch.to), look.colour, 12 * (1 - share), 0.9);
        return;
      }
      const path = patch.path(reducedMotion.value ? 1 : easeOut(Math.min(1, 2 * share)));
      if (!look.quiet) pen.fill(path, look.colour, 0.55 * (1 - share));
      pen.stroke(path, look.colour, look.quiet ? 2 : 5, 1 - share);
    };
    this.all.push({ age: 0, life: 0.55, layer: "ground", draw });
    for (let i = 0; i < look.count; ++i) {
      const { at, radians, along } = patch.scatter();
      this.particle(look.picture, at, look.size, look.motion, radians, 0.2 * along);
    }
  }

  private particle(
    picture: string,
    from: Vector,
    size: number,
    motion: Motion,
    radians: number,
    delay = 0,
  ): void {
    const way = { x: Math.cos(radians), y: Math.sin(radians) };
    const stretch = { x: way.x < 0 ? -1 : 1, y: 1 };
    const draw = (pen: Pen, share: number): void => {
      const { x, y } = motions[motion](way, travelled(share));
      const grown = Math.min(1, 0.4 + 5 * share) * (1 - 0.4 * share);
      pen.stamp(picture, shifted(from, 0.8 * cell * x, 0.8 * cell * y), size * cell * grown, {
        alpha: fadeOut(share),
        stretch,
      });
    };
    this.all.push({ age: -delay, life: 0.3 + 0.3 * size + 0.2 * Math.random(), layer: "air", draw });
  }

  private float(
    text: string,
    from: Vector,
    size: number,
    colour: string,
    picture?: string,
    life = 0.85,
  ): void {
    const drift = picture ? 0 : (Math.random() - 0.5) * cell * 0.7;
    const draw = (pen: Pen, share: number): void => {
      const at = shifted(from, drift, -cell * (0.6 + 0.6 * travelled(share)));
      pen.write(text, at, size, colour, fadeOut(share));
      if (!picture) return;
      const beside = pen.brush.measureText(text).width / 2 + size * 0.85;
      pen.stamp(picture, shifted(at, -beside, 0), size * 1.5, { alpha: fadeOut(share) });
    };
    this.all.push({ age: 0, life, layer: "words", draw });
  }
}
