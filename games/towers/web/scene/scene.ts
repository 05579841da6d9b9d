// Draws the frames of a game.

import { EventKind, Result } from "#generated/towers_generated";
import { palette, reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { ease, noise } from "#web/engine/drawing";
import { baseOf, lookOf } from "#web/engine/looks";
import type { Bullet, Cell, Enemy, Event, Frame, MatchInfo, Tower } from "../client";
import { at, type Context2D, drawSprite, gold, ink, outline, oval } from "./art";
import type { BoardCanvas } from "./board-canvas";
import type { BoardCamera } from "./camera";
import { Effects } from "./effects";
import {
  drawBar,
  drawCross,
  drawEnemy,
  drawRange,
  drawTileMark,
  drawTower,
  type TowerPose,
  turretHeight,
} from "./figures";
import { castlesOf } from "./ground";

/** What the player is pointing at. */
export interface CursorState {
  cursor?: Cell;
  selected?: Tower;
  ghost?: { kind: number; allowed: boolean };
}

interface Figure {
  place: Vector;
  draw(): void;
}

const sparks: Record<string, string> = { cannon: "#ffd75a", mortar: "#ff9a2b", frost: "#b8efff" };
/** Enemies stand this far below the middle of the road, so that their bodies are over it. */
const footing = 14;

export class Scene {
  private readonly effects = new Effects();
  /** By the place of the tower in the view. */
  private readonly poses = new Map<string, TowerPose>();
  private facings = new Map<number, number>();
  private shake = 0;
  private time = 0;

  constructor(
    private readonly boardCanvas: BoardCanvas,
    private readonly matchInfo: MatchInfo,
  ) {}

  private get camera(): BoardCamera {
    return this.boardCanvas.camera;
  }

  /** After a jump in a replay. */
  cut(): void {
    this.effects.clear();
  }

  draw(frame: Frame, seconds: number, cursorState: CursorState = {}): void {
    this.time += seconds;
    this.shake = ease(this.shake, 0, seconds, 0.15);
    for (const event of frame.events) this.react(event);
    const faced = this.facings;
    this.facings = new Map();
    this.boardCanvas.draw((ctx) => {
      this.drawPaths(ctx, frame);
      this.drawMarks(ctx, cursorState);
      const figures = [
        ...frame.towers.map((tower) => this.tower(ctx, tower, frame, seconds)),
        ...frame.enemies.map((enemy) => this.enemy(ctx, enemy, faced.get(enemy.id))),
        ...castlesOf(this.camera).map((place) => ({ place, draw: () => this.drawCastle(ctx, frame) })),
      ];
      for (const { place, draw } of figures.sort((a, b) => a.place.y - b.place.y)) at(ctx, place, draw);
      for (const bullet of frame.bullets) this.drawBullet(ctx, bullet);
      this.drawGhost(ctx, cursorState);
      this.effects.advance(seconds);
      this.effects.draw(ctx);
    });
  }

  private poseAt({ x, y }: Vector): TowerPose {
    const pose = this.poses.get(`${x},${y}`) ?? {
      angle: Math.PI * (0.6 + noise(x, y, 1) / 2),
      recoil: 0,
      bounce: 0,
    };
    this.poses.set(`${x},${y}`, pose);
    return pose;
  }

  private tower(ctx: Context2D, tower: Tower, { status }: Frame, seconds: number): Figure {
    const place = this.camera.centreOf(tower);
    const pose = this.poseAt(place);
    const { x, y } = this.camera.heading(tower.heading);
    const off = x === 0 && y === 0 ? 0 : Math.atan2(y, x) - pose.angle;
    pose.angle += ease(0, Math.atan2(Math.sin(off), Math.cos(off)), seconds, 0.04);
    pose.recoil = ease(pose.recoil, 0, seconds, 0.1);
    pose.bounce = Math.max(0, pose.bounce - 2.5 * seconds);
    const draw = (): void => {
      if (status.players.length > 1) {
        oval(ctx, 0, 18, 36, 16, palette.value.players[tower.owner] ?? gold);
        outline(ctx, ink, 1.5);
      }
      drawTower(ctx, this.matchInfo.towers[tower.kind]?.id ?? "", tower.level, pose);
    };
    return { place, draw };
  }

  private enemy(ctx: Context2D, enemy: Enemy, faced = 1): Figure {
    const { x, y } = this.camera.toView(enemy.at);
    const facing = Math.sign(Math.round(3 * this.camera.heading(enemy.heading).x)) || faced;
    this.facings.set(enemy.id, facing);
    // Offset each enemy a little, so that a column does not look like a single body.
    const aside = (salt: number): number => 16 * noise(enemy.id, 0, salt) - 8;
    const draw = (): void => {
      const kind = this.matchInfo.enemies[enemy.kind];
      ctx.globalAlpha = Math.min(1, enemy.travelled / 20);
      if (kind) drawEnemy(ctx, enemy, kind, facing);
    };
    return { place: { x: x + aside(1), y: y + footing + aside(2) }, draw };
  }

  private drawBullet(ctx: Context2D, bullet: Bullet): void {
    const { x, y } = this.camera.toView(bullet.at);
    const heading = this.camera.heading(bullet.heading);
    at(ctx, { x, y: y - turretHeight * 0.7 }, () => {
      ctx.rotate(Math.atan2(heading.y, heading.x));
      drawSprite(ctx, `shot-${this.matchInfo.towers[bullet.kind]?.id}`, 0, 0, 0.85 + 0.12 * bullet.level);
    });
  }

  private drawCastle(ctx: Context2D, { status }: Frame): void {
    const health = status.castle / this.matchInfo.castle;
    const still = reducedMotion.value;
    drawSprite(ctx, "castle", still ? 0 : 6 * this.shake * Math.sin(this.time * 60), 0, 0.86);
    for (let puff = 0; puff < Math.floor(8 * (1 - health)); ++puff) {
      const risen = ((still ? 0 : this.time / 2) + noise(puff, 0, 1)) % 1;
      const size = 6 + 10 * risen;
      const smoke = `rgb(50 44 48 / ${0.7 * (1 - risen)})`;
      oval(ctx, 60 * noise(puff, 0, 2) - 30, -20 - 60 * risen, size, size, smoke);
    }
    drawBar(ctx, 27, 62, health);
  }

  /** Arrows along the road while it is empty, and the line of flight while fliers are near. */
  private drawPaths(ctx: Context2D, { status, enemies }: Frame): void {
    if (status.result !== Result.Open) return;
    const { gate, board, enemies: kinds } = this.matchInfo;
    const dots = (points: Vector[], colour: string): void => {
      ctx.beginPath();
      for (const { x, y } of points.map((point) => this.camera.toView(point))) ctx.lineTo(x, y);
      ctx.setLineDash([1, 25]);
      ctx.lineDashOffset = reducedMotion.value ? 0 : -40 * this.time;
      outline(ctx, colour, 8);
      ctx.setLineDash([]);
    };
    if (enemies.length === 0) dots([gate, ...board.route], "rgb(255 255 255 / 65%)");
    if ([...status.nextWave, ...enemies].some(({ kind }) => kinds[kind]?.flies))
      dots([gate, ...board.route.slice(-1)], "rgb(107 74 156 / 55%)");
  }

  private drawMarks(ctx: Context2D, { cursor, selected, ghost }: CursorState): void {
    const { towers, board } = this.matchInfo;
    if (selected) {
      at(ctx, this.camera.centreOf(selected), () => {
        drawRange(ctx, towers[selected.kind]?.levels[selected.level]?.range ?? 0, "#ffffff");
        drawTileMark(ctx, board.tileSize, gold, true);
      });
    }
    if (!cursor) return;
    at(ctx, this.camera.centreOf(cursor), () => {
      const colour = ghost ? (ghost.allowed ? palette.value.good : palette.value.bad) : "#ffffff";
      if (ghost) drawRange(ctx, towers[ghost.kind]?.levels[0]?.range ?? 0, colour);
      drawTileMark(ctx, board.tileSize, colour, ghost !== undefined);
    });
  }

  private drawGhost(ctx: Context2D, { cursor, ghost }: CursorState): void {
    if (!cursor || !ghost) return;
    at(ctx, this.camera.centreOf(cursor), () => {
      ctx.globalAlpha = 0.7;
      drawTower(ctx, this.matchInfo.towers[ghost.kind]?.id ?? "", 0, { angle: 2.6, recoil: 0, bounce: 0 });
    });
    if (!ghost.allowed) at(ctx, this.camera.centreOf(cursor), () => drawCross(ctx));
  }

  private react({ kind, at: where, subject, amount }: Event): void {
    const { effects } = this;
    const place = this.camera.toView(where);
    const feet = { x: place.x, y: place.y + footing };
    switch (kind) {
      case EventKind.Built:
      case EventKind.Upgraded:
        this.poseAt(place).bounce = 1;
        effects.burst(feet, kind === EventKind.Built ? "#f3e6c8" : gold, 12, 58, 10);
        effects.float(place, `−${amount}`, "#fff", 20, "coin");
        break;
      case EventKind.Sold:
      case EventKind.Called:
        effects.burst(feet, "#f3e6c8", 12, 50, 11);
        if (amount > 0) effects.float(place, `+${amount}`, gold, 24, "coin");
        break;
      case EventKind.Wave:
        effects.ring(place, palette.value.bad, 110);
        break;
      case EventKind.Shot:
        this.poseAt(place).recoil = 1;
        break;
      case EventKind.Hit: {
        const id = this.matchInfo.towers[subject]?.id;
        const colour = lookOf("towers", id)?.tint || (sparks[baseOf("towers", id)] ?? "#fff8dc");
        const body = { x: place.x, y: place.y - 10 };
        effects.burst(body, colour, amount > 0 ? 9 : 5, 22 + amount / 2, 4 + amount / 14);
        if (amount > 0) effects.ring(place, colour, amount);
        break;
      }
      case EventKind.Killed:
        effects.topple(feet, `enemy-${this.matchInfo.enemies[subject]?.id}`);
        effects.burst(place, "#f3ece0", 6, 28, 8);
        if (amount > 0) effects.float(place, `+${amount}`, gold, 18, "coin");
        break;
      case EventKind.Breach:
        this.shake = 1;
        effects.burst(place, "#8d8580", 12, 70, 9);
        effects.float(place, `−${amount}`, "#ff8a7a", 30, "heart");
        break;
      case EventKind.Healed:
        effects.float(feet, "+", "#7dffa0", 26);
        break;
      case EventKind.Paid:
        effects.float(place, `+${amount}`, gold, 16, "coin");
        break;
    }
  }
}
