// Where enemies come from: the entrances, the ways that the next wave will take, and a marker where it will enter.

import { Result } from "#generated/towers_generated";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { drawText } from "#web/engine/drawing";
import type { Board, Frame, MatchInfo, Status } from "../client";
import { at, type Context2D, drawIcon, drawSprite, ink, outline, oval } from "./art";
import { buildOf } from "./builds";
import type { BoardCamera } from "./camera";
import { cellOf } from "./squares";
import { chevron } from "./stamps";

type Entrance = Board["entrances"][number];

/** The groups of the next wave that use an entrance. */
const groupsAt = ({ nextWave }: Status, place: number): Status["nextWave"] =>
  nextWave.filter(({ entrance }) => entrance < 0 || entrance === place);

/** The middle of the entrance's tile, in view space. */
export const thresholdOf = (camera: BoardCamera, { at: point }: Entrance): Vector =>
  camera.centreOf(cellOf(camera.board, point));

export const nextEntrances = ({ entrances }: Board, status: Status): Entrance[] =>
  entrances.filter((_entrance, place) => groupsAt(status, place).length > 0);

export class Approaches {
  constructor(
    private readonly camera: BoardCamera,
    private readonly matchInfo: MatchInfo,
  ) {}

  /** `time` stands still with reduced motion. */
  draw(ctx: Context2D, frame: Frame, time: number): void {
    const { status } = frame;
    if (status.result !== Result.Open) return;
    this.drawWays(ctx, frame, time);
    const { board, mode } = this.matchInfo;
    const isResting = status.restSeconds >= 0 && mode !== "classic";
    for (const [place, entrance] of board.entrances.entries()) {
      const groups = isResting ? groupsAt(status, place) : [];
      at(ctx, thresholdOf(this.camera, entrance), () => {
        if (groups.length > 0) this.drawWarning(ctx, entrance, groups, time);
        if (board.entrances.length > 1) this.drawNumber(ctx, entrance, place + 1);
      });
    }
  }

  /** Dots along the road while it is empty, and the line of flight while fliers are near. */
  private drawWays(ctx: Context2D, { status, enemies }: Frame, time: number): void {
    const { board, enemies: kinds } = this.matchInfo;
    const dots = (lines: Vector[][], colour: string): void => {
      ctx.beginPath();
      for (const line of lines) {
        for (const [place, point] of line.entries()) {
          const { x, y } = this.camera.toView(point);
          if (place === 0) ctx.moveTo(x, y);
          else ctx.lineTo(x, y);
        }
      }
      // A whole number of dots to a tile keeps them in step where routes share a road.
      ctx.setLineDash([1, board.tileSize / 3 - 1]);
      ctx.lineDashOffset = -40 * time;
      outline(ctx, colour, 8);
      ctx.setLineDash([]);
    };
    const roads: Vector[][] = [];
    const flights = new Map<number, Vector[]>();
    const fliers = enemies.filter(({ kind }) => kinds[kind]?.flies);
    for (const { entrance, points } of board.routes) {
      const [gate, castle] = [board.entrances[entrance]?.at, points.at(-1)];
      if (!gate || !castle) continue;
      const groups = groupsAt(status, entrance);
      if (enemies.length === 0 && (groups.length > 0 || status.nextWave.length === 0))
        roads.push([gate, ...points]);
      if (
        groups.some(({ kind }) => kinds[kind]?.flies) ||
        fliers.some(({ at }) => isOnLine(at, gate, castle))
      )
        flights.set(entrance, [gate, castle]);
    }
    dots(roads, "rgb(255 255 255 / 65%)");
    dots([...flights.values()], "rgb(107 74 156 / 55%)");
  }

  /** A medallion of the enemy that leads there, or of the boss, and arrows that point in. */
  private drawWarning(ctx: Context2D, entrance: Entrance, groups: Status["nextWave"], time: number): void {
    const kinds = groups.map(({ kind }) => this.matchInfo.enemies[kind]);
    const leader = kinds.find((kind) => kind?.boss) ?? kinds[0];
    const { x, y } = this.camera.heading(entrance.heading);
    const beat = Math.sin(5 * time);
    at(ctx, { x: 0, y: 0 }, () => {
      ctx.rotate(Math.atan2(y, x));
      chevron(ctx, 36 + 3 * beat, 0, 0.85);
    });
    ctx.translate(-6 * x, -6 * y);
    oval(ctx, 0, 0, 28 + 1.5 * beat, 28 + 1.5 * beat, palette.value.bad);
    outline(ctx, ink, 2.5);
    oval(ctx, 0, 0, 22, 22, "#fff3dc");
    const height = leader ? buildOf(leader.id).height : 0;
    const scale = Math.min(0.75, 40 / height);
    if (leader) drawSprite(ctx, `enemy-${leader.id}`, 0, (scale * height) / 2, scale);
    else drawIcon(ctx, "horn", 0, 0, 36);
    ctx.translate(6 * x, 6 * y);
  }

  /** The number by which the next wave's list and a map file name it, at the roadside. */
  private drawNumber(ctx: Context2D, entrance: Entrance, number: number): void {
    const { x, y } = this.camera.heading(entrance.heading);
    const [left, top] = x === 0 ? [-30, -24 * y] : [-24 * x, -30];
    oval(ctx, left, top, 13, 13, ink);
    outline(ctx, "#fff3dc", 2);
    drawText(ctx, `${number}`, left, top + 1, { size: 19, colour: "#fff", outline: ink });
  }
}

function isOnLine(point: Vector, from: Vector, to: Vector): boolean {
  const area = (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
  return Math.abs(area) < 4 * Math.hypot(to.x - from.x, to.y - from.y);
}
