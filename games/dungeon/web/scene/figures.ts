// The hero and the mobs, eased from cell to cell.

import { reducedMotion } from "#web/base/preferences";
import { ease } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";
import {
  ahead,
  EventKind,
  Facing,
  type Hero,
  ItemKind,
  itemIn,
  type Mob,
  Rank,
  type Stage,
  sameCell,
  slotsOf,
  type View,
} from "../wire";
import { pixel } from "./marks";
import type { Brush, Pictures } from "./pictures";

const stepSeconds = 0.045;
const flourishSeconds = 0.18;
/** A mob that is hit and then moves stays this long, so that the blow is seen to land on it. */
const reelSeconds = 0.26;

/** Where on the hero an accessory's sprite goes, and at what size. The rest hang from the belt. */
const fittings: Record<string, { y: number; x?: number; size: number; behind?: boolean }> = {
  helm: { y: -0.27, size: 1 },
  hat: { y: -0.5, size: 1 },
  crown: { y: -0.42, size: 0.85 },
  horn: { x: -0.24, y: -0.32, size: 0.55 },
  amulet: { y: 0.14, size: 0.45 },
  shield: { x: -0.3, y: 0.18, size: 0.7 },
  cloak: { y: 0.14, size: 1.2, behind: true },
  lantern: { x: -0.38, y: 0.26, size: 0.55 },
};

const sizeOf = (stage: Stage, mob: Mob): number =>
  stage.species[mob.species]?.rank === Rank.Boss ? 4 / 3 : 1;

class Figure {
  x: number;
  y: number;
  /** Each of these runs down from 1. */
  flash = 0;
  lunge = 0;
  mirrored = false;
  /** Seconds until it sets off for its cell. */
  reeling = 0;

  constructor(
    public cell: Vector,
    public facing: Facing,
  ) {
    this.x = cell.x;
    this.y = cell.y;
  }

  follow(to: Hero | Mob, { events }: View): this {
    const isHitAt = (cell: Vector): boolean =>
      "species" in to && events.some(({ kind, at }) => kind === EventKind.Dealt && sameCell(at, cell));
    this.reeling = isHitAt(this.cell) && !reducedMotion.value ? reelSeconds : 0;
    if (isHitAt(this.cell) || isHitAt(to)) this.flash = 1;
    return Object.assign(this, { cell: to, facing: to.facing });
  }

  advance(seconds: number): void {
    const time = reducedMotion.value ? Number.MIN_VALUE : stepSeconds;
    this.reeling = Math.max(0, this.reeling - seconds);
    if (seconds > 0 && this.reeling === 0) {
      this.x = ease(this.x, this.cell.x, seconds, time);
      this.y = ease(this.y, this.cell.y, seconds, time);
    }
    this.flash = Math.max(0, this.flash - seconds / flourishSeconds);
    this.lunge = Math.max(0, this.lunge - seconds / flourishSeconds);
    if (ahead[this.facing].x !== 0) this.mirrored = this.facing === Facing.Left;
  }

  /** Leaves the brush at the figure's centre, facing right. */
  pose(brush: Brush, breath: number, size: number): void {
    brush.fillStyle = "#0006";
    brush.beginPath();
    brush.ellipse(this.x + 0.5, this.y + 0.9, 0.34 * size, 0.11, 0, 0, 2 * Math.PI);
    brush.fill();
    const lively = reducedMotion.value ? 0 : 1;
    const thrust = lively * 0.3 * Math.sin(Math.PI * this.lunge);
    const hop =
      0.14 * Math.sin(Math.PI * Math.min(1, Math.hypot(this.cell.x - this.x, this.cell.y - this.y)));
    const { x, y } = ahead[this.facing];
    brush.translate(this.x + 0.5 + x * thrust, this.y + 1 + y * thrust - hop - pixel);
    brush.scale(this.mirrored ? -size : size, size * (1 + lively * 0.03 * Math.sin(breath)));
    brush.translate(0, -0.5);
  }
}

export class Figures {
  hero = new Figure({ x: 0, y: 0 }, Facing.Down);
  private mobs = new Map<number, Figure>();

  constructor(private readonly pictures: Pictures) {}

  follow(view: View, cut: boolean): void {
    const moved = (figure: Figure | undefined, to: Hero | Mob): Figure =>
      figure && !cut ? figure.follow(to, view) : new Figure(to, to.facing);
    this.hero = moved(this.hero, view.hero);
    this.mobs = new Map(view.mobs.map((mob) => [mob.id, moved(this.mobs.get(mob.id), mob)]));
    for (const { kind, from } of view.events) {
      if (kind === EventKind.Hurt) this.hero.flash = 1;
      if (kind === EventKind.Swung || kind === EventKind.Cast) this.hero.lunge = 1;
      for (const figure of this.mobs.values()) {
        if (kind === EventKind.Attacked && sameCell(from, figure.cell)) figure.lunge = 1;
      }
    }
  }

  advance(seconds: number): void {
    for (const figure of [this.hero, ...this.mobs.values()]) figure.advance(seconds);
  }

  /** The corner of a cell whose top is level with the mob's. */
  headOf(stage: Stage, mob: Mob): Vector {
    const { x, y } = this.mobs.get(mob.id) ?? mob;
    return { x, y: y + 1 - sizeOf(stage, mob) };
  }

  draw(brush: Brush, stage: Stage, view: View, clock: number): void {
    for (const one of [...view.mobs, view.hero].sort((a, b) => a.y - b.y)) {
      brush.save();
      if ("species" in one) this.drawMob(brush, stage, one, clock);
      else this.drawHero(brush, stage, one, clock);
      brush.restore();
    }
  }

  private drawBody(brush: Brush, figure: Figure, picture: number): void {
    this.pictures.draw(brush, picture, -0.5, -0.5);
    if (figure.flash > 0.3) this.pictures.flash(brush, picture, -0.5, -0.5);
  }

  private drawMob(brush: Brush, stage: Stage, mob: Mob, clock: number): void {
    const figure = this.mobs.get(mob.id);
    const species = stage.species[mob.species];
    if (!figure || !species) return;
    figure.pose(brush, mob.frozen ? 0 : 4 * clock + mob.id, sizeOf(stage, mob));
    if (species.crossesWalls) brush.globalAlpha = 0.8;
    this.drawBody(brush, figure, this.pictures.or(mob.picture, species.picture));
    if (!mob.frozen && !mob.poisoned) return;
    brush.fillStyle = mob.frozen ? "#8fe8f577" : "#7ccf4acc";
    if (mob.frozen) brush.fillRect(-0.45, -0.4, 0.9, 0.9);
    else
      for (const x of [-0.35, 0, 0.3]) brush.fillRect(x, 0.2 - ((clock + x * 2) % 0.8), 2 * pixel, 2 * pixel);
  }

  private drawHero(brush: Brush, stage: Stage, hero: Hero, clock: number): void {
    const figure = this.hero;
    figure.pose(brush, 3 * clock, 1);
    if (hero.health === 0) brush.rotate(Math.PI / 2);
    const away = hero.facing === Facing.Up;
    const hold = (picture: number, x: number, y: number, size: number, angle = 0, grip = 0.5): void => {
      brush.save();
      brush.translate(x, y);
      brush.rotate(angle);
      brush.scale(size, size);
      this.pictures.draw(brush, picture, -0.5, -grip);
      brush.restore();
    };
    const drawWorn = (behind: boolean): void => {
      slotsOf(stage, ItemKind.Accessory).forEach((slot, i) => {
        const picture = itemIn(stage, hero, slot)?.picture ?? 0;
        const fitting = fittings[this.pictures.nameOf(picture)] ?? { x: 0.18 * (i - 1), y: 0.28, size: 0.4 };
        if ((fitting.behind === true && !away) === behind)
          hold(picture, fitting.x ?? 0, fitting.y, fitting.size);
      });
      const weapon = itemIn(stage, hero, slotsOf(stage, ItemKind.Weapon)[0]);
      if (weapon && away === behind)
        hold(weapon.picture, 0.3, 0.2, 0.9, 0.3 + 1.7 * Math.sin(Math.PI * figure.lunge), 0.78);
    };
    drawWorn(true);
    this.drawBody(
      brush,
      figure,
      this.pictures.named(away ? "hero-up" : hero.facing === Facing.Down ? "hero-down" : "hero-side"),
    );
    drawWorn(false);
  }
}
