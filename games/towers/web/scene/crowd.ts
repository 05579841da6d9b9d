// A frame's towers, enemies and units, as figures to be drawn from the back of the board to the front.

import { EventKind, Tile } from "#generated/towers_generated";
import type { Vector } from "#web/base/vector";
import { ease, noise } from "#web/engine/drawing";
import type { Cell, Enemy, Event, Frame, MatchInfo, Tower, Unit } from "../client";
import { type Context2D, ink, stampOval } from "./art";
import { buildOf } from "./builds";
import type { BoardCamera } from "./camera";
import { drawTower, drawTowerState } from "./figures";
import { Gait, Memory, TowerPose } from "./motion";
import { seatColour } from "./seats";
import { cellOf } from "./squares";
import { drawEnemy, drawUnit, footing } from "./walkers";

/** `draw` is called with the context's origin at `place`. */
export interface Figure {
  place: Vector;
  /** It is drawn over all that is on the ground. */
  flies?: boolean;
  draw(): void;
}

export interface Clock {
  /** Real time since the last frame, or less in a slow replay. */
  seconds: number;
  /** For what pulses and flickers. It stands still with reduced motion. */
  time: number;
  /** The game's, or zero while it is paused. */
  speed: number;
}

const hillHeight = 9;
/** Of the unit that an enemy fights, in the board's px. */
const furthestFoe = 70;
const blowsPerSecond = 2;
/** Two who fight are drawn this much further apart than they are, so that both can be seen. */
const stepBack = { unit: 16, enemy: 8 };

export const backToFront = (a: Figure, b: Figure): number =>
  Number(a.flies ?? false) - Number(b.flies ?? false) || a.place.y - b.place.y;

const apart = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Left or right. `tie` is for one who is straight above or below its foe. */
const sideways = ({ x }: Vector, tie: number): Vector => ({ x: Math.abs(x) < 0.01 ? tie : x, y: 0 });

function nearest(units: Unit[], point: Vector): Unit | undefined {
  let best: Unit | undefined;
  for (const unit of units) if (!best || apart(unit.at, point) < apart(best.at, point)) best = unit;
  return best;
}

export class Crowd {
  private readonly poses = new Memory<TowerPose>();
  private readonly enemyGaits = new Memory<Gait>();
  private readonly unitGaits = new Memory<Gait>();

  constructor(
    private readonly camera: BoardCamera,
    private readonly matchInfo: MatchInfo,
  ) {}

  forget(): void {
    for (const memory of [this.poses, this.enemyGaits, this.unitGaits]) memory.clear();
  }

  figures(ctx: Context2D, frame: Frame, clock: Clock): Figure[] {
    for (const memory of [this.poses, this.enemyGaits, this.unitGaits]) memory.sweep();
    for (const event of frame.events) this.startle(event, frame.units);
    const isShared = frame.status.players.length > 1;
    const blockers = frame.units.filter(({ fighting }) => fighting);
    return [
      ...frame.towers.map((tower) => this.tower(ctx, tower, isShared, clock)),
      ...frame.enemies.map((enemy) => this.enemy(ctx, enemy, blockers, clock)),
      ...frame.units.map((unit) => this.unit(ctx, unit, clock)),
    ];
  }

  private startle({ kind, at, from, subject }: Event, units: Unit[]): void {
    const pose = (): TowerPose => this.poseAt(cellOf(this.matchInfo.board, at));
    if (kind === EventKind.Built || kind === EventKind.Upgraded) pose().bounce = 1;
    if (kind === EventKind.Shot) pose().recoil = 1;
    if (kind !== EventKind.Struck) return;
    const striker = nearest(
      units.filter((unit) => unit.kind === subject),
      from,
    );
    const gait = striker && this.unitGaits.find(striker.id);
    if (gait?.swing === 0) gait.swing = 1;
  }

  private placeOf({ column, row }: Cell): number {
    return row * this.matchInfo.board.columns + column;
  }

  private poseAt(cell: Cell): TowerPose {
    return this.poses.recall(this.placeOf(cell), () => new TowerPose(this.placeOf(cell)));
  }

  private tower(ctx: Context2D, tower: Tower, isShared: boolean, { seconds, time, speed }: Clock): Figure {
    const pose = this.poseAt(tower);
    pose.advance(this.camera.heading(tower.heading), seconds, Math.max(1, speed));
    const draw = (): void => {
      const { id = "", levels } = this.matchInfo.towers[tower.kind] ?? {};
      if (this.matchInfo.board.tiles[this.placeOf(tower)] === Tile.Hill) ctx.translate(0, -hillHeight);
      if (isShared) {
        const edge = { colour: ink, width: 1.5 };
        stampOval(ctx, 0, 18, { across: 39, down: 18, colour: seatColour(tower.owner), edge });
      }
      drawTower(ctx, id, levels?.[tower.level]?.art ?? 1, pose);
      drawTowerState(ctx, tower, time);
    };
    return { place: this.camera.centreOf(tower), draw };
  }

  private enemy(ctx: Context2D, enemy: Enemy, blockers: Unit[], { seconds, time, speed }: Clock): Figure {
    const kind = this.matchInfo.enemies[enemy.kind];
    const build = buildOf(kind?.id ?? "");
    const foe = enemy.fighting ? nearest(blockers, enemy.at) : undefined;
    const heading =
      foe && apart(foe.at, enemy.at) < furthestFoe
        ? sideways(this.camera.heading({ x: foe.at.x - enemy.at.x, y: foe.at.y - enemy.at.y }), 1)
        : this.camera.heading(enemy.heading);
    const gait = this.enemyGaits.recall(
      enemy.id,
      () => new Gait(enemy.id, enemy.at, heading, enemy.burrowed),
    );
    if (enemy.travelled < gait.travelled) gait.glideTo(enemy.at);
    gait.travelled = enemy.travelled;
    gait.advance(enemy.at, heading, kind?.flies && !build.hasWings ? 3.5 : 5 * build.scale, seconds);
    gait.sunk = ease(gait.sunk, enemy.burrowed ? 1 : 0, seconds, 0.07);
    gait.engaged = ease(gait.engaged, enemy.fighting ? 1 : 0, seconds, 0.12);
    // No event tells of an enemy's blows, so it swings now and then.
    if (
      enemy.fighting &&
      !enemy.stunned &&
      gait.swing === 0 &&
      Math.random() < blowsPerSecond * speed * seconds
    )
      gait.swing = 1;

    const { x, y } = this.camera.toView({ x: enemy.at.x + gait.lag.x, y: enemy.at.y + gait.lag.y });
    // Offset each enemy a little, so that a column does not look like a single body.
    const aside = (salt: number): number => 16 * noise(enemy.id, 0, salt) - 8;
    const draw = (): void => {
      ctx.globalAlpha = Math.min(1, enemy.travelled / 20);
      if (kind) drawEnemy(ctx, enemy, { kind, build, gait, time, headroom: y + footing - this.camera.top });
    };
    return {
      place: { x: x + aside(1) - stepBack.enemy * gait.engaged * gait.facing, y: y + footing + aside(2) },
      flies: kind?.flies,
      draw,
    };
  }

  private unit(ctx: Context2D, unit: Unit, { seconds }: Clock): Figure {
    const { id = "", ranged = false } = this.matchInfo.units[unit.kind] ?? {};
    const isEngaged = unit.fighting && !ranged;
    const toward = this.camera.heading(unit.heading);
    const heading = isEngaged ? sideways(toward, -1) : toward;
    const gait = this.unitGaits.recall(unit.id, () => new Gait(unit.id, unit.at, heading));
    gait.advance(unit.at, heading, 5, seconds);
    const { x, y } = this.camera.toView(unit.at);
    gait.engaged = ease(gait.engaged, isEngaged ? 1 : 0, seconds, 0.12);
    return {
      place: { x: x - stepBack.unit * gait.engaged * gait.facing, y: y + footing },
      draw: () => drawUnit(ctx, unit, id, gait, seatColour(unit.owner)),
    };
  }
}
