// What the editor draws over the ground. Its board is never turned, so view space is board space.

import type { Vector } from "#web/base/vector";
import type { Board, Trial } from "../../client";
import { at, type Context2D, drawSprite, gold, ink, outline, oval } from "../../scene/art";
import type { BoardCamera } from "../../scene/camera";
import { drawTileMark, drawTower } from "../../scene/figures";
import { castlesOf } from "../../scene/ground";
import { t } from "../messages";
import type { LeakingRoad } from "./trial";

const red = "#d8261c";
const heat = "#ff8a1e";
/** In screen px. */
const label = { height: 20, font: '900 13px "Nunito Variable", "Noto Sans SC Variable", sans-serif' };
const mostWavesListed = 4;
const towerPose = { angle: -0.4, recoil: 0, bounce: 0 };

export interface TrialMarks {
  trial: Trial;
  roads: LeakingRoad[];
}

function trace(ctx: Context2D, points: Vector[]): void {
  ctx.beginPath();
  for (const { x, y } of points) ctx.lineTo(x, y);
}

/** Labels keep one size on the screen. Each moves down or up until it is clear of those before it. */
class Labels {
  private readonly placed: (Vector & { width: number })[] = [];

  constructor(
    private readonly ctx: Context2D,
    private readonly camera: BoardCamera,
  ) {}

  draw(text: string, point: Vector, fill: string, colour: string): void {
    const { ctx, camera } = this;
    const { scale, size } = camera;
    ctx.font = label.font;
    const width = Math.max(label.height, ctx.measureText(text).width + 12);
    const x = Math.max(width / 2, Math.min(point.x * scale, size.x * scale - width / 2));
    let y = point.y * scale;
    const overlaps = (other: Vector & { width: number }): boolean =>
      Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < label.height;
    while (this.placed.some(overlaps)) y += (point.y < size.y / 2 ? 1 : -1) * (label.height + 2);
    this.placed.push({ x, y, width });
    at(ctx, { x: x / scale, y: y / scale }, () => {
      ctx.scale(1 / scale, 1 / scale);
      ctx.beginPath();
      ctx.roundRect(-width / 2, -label.height / 2, width, label.height, label.height / 2);
      ctx.fillStyle = fill;
      ctx.fill();
      outline(ctx, ink, 2);
      ctx.fillStyle = colour;
      ctx.textAlign = "center";
      ctx.textBaseline = "middle";
      ctx.fillText(text, 0, 1);
    });
  }
}

/** The more enemies came through a tile alive, the larger its spot. */
function drawPassed(ctx: Context2D, { columns, tileSize }: Board, { passed }: Trial): void {
  const most = Math.max(...passed);
  passed.forEach((count, place) => {
    if (count === 0) return;
    const radius = tileSize * (0.08 + 0.27 * Math.sqrt(count / most));
    const [x, y] = [(place % columns) + 0.5, Math.floor(place / columns) + 0.5];
    oval(ctx, x * tileSize, y * tileSize, radius, radius, `${heat}bb`);
  });
}

function wayOf({ route: { points }, flies }: LeakingRoad): Vector[] {
  return flies ? [...points.slice(0, 1), ...points.slice(-1)] : points;
}

/** The middle of the part that no other route takes, so that the label says which one is meant. */
function labelPoint({ routes }: Board, road: LeakingRoad): Vector {
  const way = wayOf(road);
  const [first = { x: 0, y: 0 }, last = first] = way;
  if (road.flies) return { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 };
  const keyOf = ({ x, y }: Vector): string => `${x} ${y}`;
  const shared = new Set(routes.flatMap((route) => (route === road.route ? [] : route.points.map(keyOf))));
  const own = way.filter((point) => !shared.has(keyOf(point)));
  const points = own.length > 0 ? own : way;
  return points[Math.floor(points.length / 2)] ?? first;
}

function leakText({ letter, count, waves }: LeakingRoad): string {
  const listed = waves.slice(0, mostWavesListed).join(", ") + (waves.length > mostWavesListed ? "…" : "");
  return `${letter} ×${count} · ${t(waves.length > 1 ? "trial.waves" : "trial.wave", { listed })}`;
}

function drawTrial(ctx: Context2D, camera: BoardCamera, { trial, roads }: TrialMarks): void {
  drawPassed(ctx, camera.board, trial);
  for (const tower of [...trial.towers].sort((a, b) => a.row - b.row)) {
    at(ctx, camera.centreOf(tower), () => drawTower(ctx, tower.kind, tower.art, towerPose));
  }
  for (const road of roads) {
    trace(ctx, wayOf(road));
    ctx.setLineDash(road.flies ? [18, 24] : []);
    outline(ctx, "#fff", 15);
    outline(ctx, red, 9);
  }
  ctx.setLineDash([]);
}

export function drawMarks(ctx: Context2D, camera: BoardCamera, marks?: TrialMarks): void {
  const { routes, entrances, faults, warnings, tileSize } = camera.board;
  if (marks) {
    drawTrial(ctx, camera, marks);
  } else {
    // The dots of routes that share a road fall on one another.
    ctx.setLineDash([1, tileSize / 4 - 1]);
    for (const { points } of routes) {
      trace(ctx, points);
      outline(ctx, "#fff", 8);
    }
    ctx.setLineDash([]);
  }
  for (const { x, y } of castlesOf(camera)) drawSprite(ctx, "castle", x, y, 0.86);
  for (const fault of faults.filter(({ row }) => row >= 0))
    at(ctx, camera.centreOf(fault), () => drawTileMark(ctx, tileSize, "#ff4a3c", true));
  for (const warning of warnings.filter(({ row }) => row >= 0))
    at(ctx, camera.centreOf(warning), () => drawTileMark(ctx, tileSize, gold, true));

  const labels = new Labels(ctx, camera);
  entrances.forEach(({ at: { x, y }, heading }, place) => {
    const inside = { x: x + (heading.x * tileSize) / 4, y: y + (heading.y * tileSize) / 4 };
    labels.draw(String(place + 1), inside, gold, ink);
  });
  for (const road of marks?.roads ?? [])
    labels.draw(leakText(road), labelPoint(camera.board, road), red, "#fff");
}
