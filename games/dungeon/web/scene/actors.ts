// The heroes and the mobs, eased from cell to cell.

import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { ease } from "#web/engine/drawing";
import {
  actorOf,
  ahead,
  EventKind,
  Facing,
  type FloorInfo,
  type Hero,
  ItemKind,
  itemIn,
  type Mob,
  Rank,
  sameCell,
  slotsOf,
  type View,
} from "../wire";
import { pixel } from "./marks";
import type { Context2D, Pictures } from "./pictures";

const stepSeconds = 0.045;
const flashSeconds = 0.18;
/** A mob that is hit and then moves waits this long, so that the hit is seen to land. */
const staggerSeconds = 0.26;

/** Where on the hero an accessory's sprite goes, and at what size. The rest hang from the belt. */
const attachments: Record<string, { y: number; x?: number; size: number; behind?: boolean }> = {
  helm: { y: -0.27, size: 1 },
  hat: { y: -0.5, size: 1 },
  crown: { y: -0.42, size: 0.85 },
  horn: { x: -0.24, y: -0.32, size: 0.55 },
  amulet: { y: 0.14, size: 0.45 },
  shield: { x: -0.3, y: 0.18, size: 0.7 },
  cloak: { y: 0.14, size: 1.2, behind: true },
  lantern: { x: -0.38, y: 0.26, size: 0.55 },
};

const sizeOf = (floorInfo: FloorInfo, mob: Mob): number =>
  floorInfo.species[mob.species]?.rank === Rank.Boss ? 4 / 3 : 1;

class Actor {
  x: number;
  y: number;
  /** Both decay from 1 to 0. */
  flash = 0;
  lunge = 0;
  mirrored = false;
  /** Seconds until it starts moving to its cell. */
  stagger = 0;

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
    this.stagger = isHitAt(this.cell) && !reducedMotion.value ? staggerSeconds : 0;
    if (isHitAt(this.cell) || isHitAt(to)) this.flash = 1;
    return Object.assign(this, { cell: to, facing: to.facing });
  }

  advance(seconds: number): void {
    const time = reducedMotion.value ? Number.MIN_VALUE : stepSeconds;
    this.stagger = Math.max(0, this.stagger - seconds);
    if (seconds > 0 && this.stagger === 0) {
      this.x = ease(this.x, this.cell.x, seconds, time);
      this.y = ease(this.y, this.cell.y, seconds, time);
    }
    this.flash = Math.max(0, this.flash - seconds / flashSeconds);
    this.lunge = Math.max(0, this.lunge - seconds / flashSeconds);
    if (ahead[this.facing].x !== 0) this.mirrored = this.facing === Facing.Left;
  }

  /** Draws the shadow, and transforms the context to the sprite's centre, facing right. */
  pose(ctx: Context2D, breath: number, size: number): void {
    ctx.fillStyle = "#0006";
    ctx.beginPath();
    ctx.ellipse(this.x + 0.5, this.y + 0.9, 0.34 * size, 0.11, 0, 0, 2 * Math.PI);
    ctx.fill();
    const motion = reducedMotion.value ? 0 : 1;
    const thrust = motion * 0.3 * Math.sin(Math.PI * this.lunge);
    const hop =
      0.14 * Math.sin(Math.PI * Math.min(1, Math.hypot(this.cell.x - this.x, this.cell.y - this.y)));
    const { x, y } = ahead[this.facing];
    ctx.translate(this.x + 0.5 + x * thrust, this.y + 1 + y * thrust - hop - pixel);
    ctx.scale(this.mirrored ? -size : size, size * (1 + motion * 0.03 * Math.sin(breath)));
    ctx.translate(0, -0.5);
  }
}

export class Actors {
  hero = new Actor({ x: 0, y: 0 }, Facing.Down);
  private heroes = new Map<number, Actor>();
  private mobs = new Map<number, Actor>();

  constructor(private readonly pictures: Pictures) {}

  follow(view: View, cut: boolean): void {
    const moved = (actor: Actor | undefined, to: Hero | Mob): Actor =>
      actor && !cut ? actor.follow(to, view) : new Actor(to, to.facing);
    this.heroes = new Map(
      [view.hero, ...view.friends].map((hero) => [hero.number, moved(this.heroes.get(hero.number), hero)]),
    );
    this.hero = this.heroes.get(view.hero.number) ?? this.hero;
    this.mobs = new Map(view.mobs.map((mob) => [mob.id, moved(this.mobs.get(mob.id), mob)]));
    for (const [i, { kind, from }] of view.events.entries()) {
      const hero = this.heroes.get(actorOf(view, i));
      if (hero && (kind === EventKind.Hurt || kind === EventKind.Suffered)) hero.flash = 1;
      if (hero && (kind === EventKind.Swung || kind === EventKind.Cast)) hero.lunge = 1;
      for (const actor of this.mobs.values()) {
        if (kind === EventKind.Attacked && sameCell(from, actor.cell)) actor.lunge = 1;
      }
    }
  }

  advance(seconds: number): void {
    for (const actor of [...this.heroes.values(), ...this.mobs.values()]) actor.advance(seconds);
  }

  placeOf(hero: Hero): Vector {
    return this.heroes.get(hero.number) ?? hero;
  }

  /** The top left corner of a cell-sized box at the top of the mob's sprite. */
  headOf(floorInfo: FloorInfo, mob: Mob): Vector {
    const { x, y } = this.mobs.get(mob.id) ?? mob;
    return { x, y: y + 1 - sizeOf(floorInfo, mob) };
  }

  draw(ctx: Context2D, floorInfo: FloorInfo, view: View, clock: number): void {
    for (const one of [...view.mobs, ...view.friends, view.hero].sort((a, b) => a.y - b.y)) {
      ctx.save();
      if ("species" in one) this.drawMob(ctx, floorInfo, one, clock);
      else this.drawHero(ctx, floorInfo, one, clock);
      ctx.restore();
    }
  }

  private drawBody(ctx: Context2D, actor: Actor, picture: number): void {
    this.pictures.draw(ctx, picture, -0.5, -0.5);
    if (actor.flash > 0.3) this.pictures.flash(ctx, picture, -0.5, -0.5);
  }

  private drawMob(ctx: Context2D, floorInfo: FloorInfo, mob: Mob, clock: number): void {
    const actor = this.mobs.get(mob.id);
    const species = floorInfo.species[mob.species];
    if (!actor || !species) return;
    actor.pose(ctx, mob.frozen ? 0 : 4 * clock + mob.id, sizeOf(floorInfo, mob));
    if (species.crossesWalls) ctx.globalAlpha = 0.8;
    this.drawBody(ctx, actor, this.pictures.or(mob.picture, species.picture));
    if (!mob.frozen && !mob.poisoned) return;
    ctx.fillStyle = mob.frozen ? "#8fe8f577" : "#7ccf4acc";
    if (mob.frozen) ctx.fillRect(-0.45, -0.4, 0.9, 0.9);
    else
      for (const x of [-0.35, 0, 0.3]) ctx.fillRect(x, 0.2 - ((clock + x * 2) % 0.8), 2 * pixel, 2 * pixel);
  }

  private drawHero(ctx: Context2D, floorInfo: FloorInfo, hero: Hero, clock: number): void {
    const actor = this.heroes.get(hero.number) ?? this.hero;
    actor.pose(ctx, 3 * clock + hero.number, 1);
    if (hero.statuses.some(({ name }) => name === "vanish")) ctx.globalAlpha = 0.5;
    if (hero.health === 0) ctx.rotate(Math.PI / 2);
    const away = hero.facing === Facing.Up;
    const hold = (picture: number, x: number, y: number, size: number, angle = 0, grip = 0.5): void => {
      ctx.save();
      ctx.translate(x, y);
      ctx.rotate(angle);
      ctx.scale(size, size);
      this.pictures.draw(ctx, picture, -0.5, -grip);
      ctx.restore();
    };
    const drawWorn = (behind: boolean): void => {
      slotsOf(floorInfo, ItemKind.Accessory).forEach((slot, i) => {
        const picture = itemIn(floorInfo, hero, slot)?.picture ?? 0;
        const attachment = attachments[this.pictures.nameOf(picture)] ?? {
          x: 0.18 * (i - 1),
          y: 0.28,
          size: 0.4,
        };
        if ((attachment.behind === true && !away) === behind)
          hold(picture, attachment.x ?? 0, attachment.y, attachment.size);
      });
      const weapon = itemIn(floorInfo, hero, slotsOf(floorInfo, ItemKind.Weapon)[0]);
      if (weapon && away === behind)
        hold(weapon.picture, 0.3, 0.2, 0.9, 0.3 + 1.7 * Math.sin(Math.PI * actor.lunge), 0.78);
    };
    const sprite = floorInfo.classes[hero.role]?.sprite ?? "hero";
    drawWorn(true);
    this.drawBody(
      ctx,
      actor,
      this.pictures.named(`${sprite}-${away ? "up" : hero.facing === Facing.Down ? "down" : "side"}`),
    );
    drawWorn(false);
  }
}
