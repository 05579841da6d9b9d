// Particles, floating text, and the flash of a skill's area.

import { EventKind, Presence, Shape } from "#generated/calabash_generated";
import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { type Context2D, easeOut } from "#web/engine/drawing";
import { CanvasParticles, type ParticleState } from "#web/engine/particles";
import { thinned } from "#web/engine/quality";
import type { Event, Frame } from "../client";
import { t } from "../messages";
import { type Roster, skillName } from "../roster";
import { gold, red } from "./art";
import { cell, type FieldCamera } from "./camera";
import { type Look, lookOf, type Motion } from "./looks";
import { type Painter, polyline, shifted } from "./painter";
import { SkillArea } from "./skill-area";

type Spray = Pick<Look, "picture" | "count" | "size" | "motion">;

const layerOptions = { capacity: 400, fade: 1 / 3, stillTravel: 0 };
/** In scene units. */
const shakeAmplitude = 4;

/** A particle's offset from its start, given its direction and the fraction that it has travelled. */
const motions: Record<Motion, (way: Vector, progress: number) => Vector> = {
  burst: ({ x, y }, progress) => ({ x: x * progress, y: y * progress }),
  gather: ({ x, y }, progress) => ({ x: x * (1 - progress), y: y * (1 - progress) }),
  rise: (_, progress) => ({ x: 0, y: -progress }),
  fall: (_, progress) => ({ x: 0, y: 1.5 * (progress - 1) }),
  swirl: ({ x, y }, progress) => ({
    x: -1.5 * y * progress - x * progress,
    y: 1.5 * x * progress - y * progress,
  }),
};

export class Effects {
  readonly ground = new CanvasParticles(layerOptions);
  readonly air = new CanvasParticles(layerOptions);
  private readonly text = new CanvasParticles(layerOptions);
  private warnings: SkillArea[] = [];

  constructor(
    private readonly camera: FieldCamera,
    private readonly painter: Painter,
  ) {}

  clear(): void {
    this.advance(Number.POSITIVE_INFINITY);
  }

  update(frame: Frame, roster: Roster, seconds: number): void {
    this.advance(seconds);
    for (const event of frame.events) this.show(event, frame, roster);
  }

  /** None is drawn over a warning. */
  drawText(warnings: SkillArea[]): void {
    this.warnings = warnings;
    this.text.draw(this.painter.ctx);
  }

  /** A ring of particles around a point. */
  puff(at: Vector, spray: Spray): void {
    const turn = Math.random();
    for (let i = 0; i < spray.count; ++i) this.particle(spray, at, 2 * Math.PI * (turn + i / spray.count));
  }

  private advance(seconds: number): void {
    this.camera.advanceShake(seconds);
    for (const layer of [this.ground, this.air, this.text]) layer.advance(seconds);
  }

  private show(event: Event, frame: Frame, roster: Roster): void {
    const skill = roster.skillOf(event);
    const look = lookOf(skill);
    if (event.kind === EventKind.Struck) this.strike(new SkillArea(event.zone, this.camera), look);
    if (event.kind === EventKind.Broke)
      this.puff(this.camera.toScene(event.zone.to), {
        picture: "fx-dust",
        count: 5,
        size: 0.6,
        motion: "burst",
      });
    const figure = frame.figures[event.unit];
    if (!figure || figure.presence === Presence.Unknown) return;
    const at = shifted(this.camera.toScene(figure.at), 0, -cell / 4);
    const steered = frame.camps[frame.side]?.steered;
    const isMine = event.unit === steered || event.by === steered;

    switch (event.kind) {
      case EventKind.Hit:
        this.puff(at, { picture: "fx-spark", count: 3, size: 0.4, motion: "burst" });
        break;
      case EventKind.Blocked:
        if (isMine) this.float(t("hud.blocked"), at, 13, gold);
        break;
      case EventKind.Dodged:
        this.puff(at, { picture: "fx-dust", count: 4, size: 0.6, motion: "burst" });
        break;
      case EventKind.Combo:
        this.puff(at, { picture: "fx-star", count: 6, size: 0.5, motion: "burst" });
        if (frame.events.find(({ kind, by }) => kind === event.kind && by === event.by) === event)
          this.float(
            `${roster.comboName(event.amount)}!`,
            shifted(at, 0, -cell / 2),
            isMine ? 24 : 17,
            "#7df3ff",
            "fx-star",
            1.3,
          );
        break;
      case EventKind.Ate:
        this.puff(at, { picture: "fx-leaf", count: 8, size: 0.5, motion: "burst" });
        this.float(t("hud.peach"), at, 17, "#ffb9c4", "peach-tree", 1.4);
        break;
      case EventKind.Enraged:
        this.puff(at, { picture: "fx-flame", count: 12, size: 1, motion: "burst" });
        this.float(
          t("hud.phase", { phase: event.amount }),
          shifted(at, 0, -cell),
          26,
          red,
          roster.picture(event.unit),
          2,
        );
        this.camera.shake(shakeAmplitude * this.camera.scale);
        break;
      case EventKind.Cast: {
        if (!skill || (look.quiet && event.unit !== steered)) break;
        this.puff(at, { ...look, count: 5, size: 0.5 });
        if (frame.side >= 0 && event.unit !== steered && roster.fighter(event.unit).phases === 0) break;
        const above = shifted(at, 0, event.unit === steered ? -1.3 * cell : -cell / 2);
        this.float(skillName(skill), above, 15, "#fff", `skill-${skill.id}`, 1.3);
        break;
      }
      case EventKind.Levelled:
        this.puff(at, { picture: "fx-star", count: 7, size: 0.45, motion: "burst" });
        if (event.unit === steered)
          this.float(t("hud.levelUp", { level: event.amount }), at, 22, gold, "fx-star", 1.6);
        break;
      case EventKind.Fell:
        this.puff(at, { picture: "fx-dust", count: 8, size: 0.8, motion: "burst" });
        if (isMine) this.camera.shake(shakeAmplitude * this.camera.scale);
        break;
    }
  }

  private strike(area: SkillArea, look: Look): void {
    if (look.shakes) this.camera.shake(shakeAmplitude * this.camera.scale);
    const { painter } = this;
    const draw = (_: unknown, { progress }: ParticleState): void => {
      if (area.shape === Shape.None) {
        painter.stroke(polyline(area.from, area.to), look.colour, 12 * (1 - progress), 0.9);
        return;
      }
      const path = area.path(reducedMotion.value ? 1 : easeOut(Math.min(1, 2 * progress)));
      if (!look.quiet) painter.fill(path, look.colour, 0.55 * (1 - progress));
      painter.stroke(path, look.colour, look.quiet ? 2 : 5, 1 - progress);
    };
    this.ground.add({ life: 0.55, draw });
    for (let i = 0; i < thinned(look.count); ++i) {
      const { at, radians, along } = area.scatter();
      this.particle(look, at, radians, 0.2 * along);
    }
  }

  private particle({ picture, size, motion }: Spray, from: Vector, radians: number, delay = 0): void {
    const way = { x: Math.cos(radians), y: Math.sin(radians) };
    const stretch = { x: way.x < 0 ? -1 : 1, y: 1 };
    const draw = (_: unknown, { progress, travel, alpha }: ParticleState): void => {
      const { x, y } = motions[motion](way, travel);
      const grown = Math.min(1, 0.4 + 5 * progress) * (1 - 0.4 * progress);
      this.painter.drawSprite(picture, shifted(from, 0.8 * cell * x, 0.8 * cell * y), size * cell * grown, {
        alpha,
        stretch,
      });
    };
    this.air.add({ life: 0.3 + 0.3 * size + 0.2 * Math.random(), delay, draw });
  }

  private float(text: string, at: Vector, size: number, colour: string, picture?: string, life = 0.85): void {
    const draw = (ctx: Context2D, { travel, alpha }: ParticleState): void => {
      const place = shifted(at, 0, -0.6 * cell * (1 + travel));
      if (this.warnings.some((area) => area.isNear(place, size))) return;
      this.painter.drawText(text, place, size, colour);
      const left = ctx.measureText(text).width / 2 + size * 0.85;
      if (picture) this.painter.drawSprite(picture, shifted(place, -left, 0), size * 1.5, { alpha });
    };
    this.text.add({ life, draw });
  }
}
