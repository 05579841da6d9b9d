// Combat indicators: area warnings, missiles, the controlled unit and its target.

import { reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import type { Frame } from "../client";
import { t } from "../messages";
import { type Roster, sideIds } from "../roster";
import type { Actor } from "./actor";
import { gold, ink, red, sideColours } from "./art";
import { cell, type FieldCamera } from "./camera";
import { oval, type Painter, polyline, shifted } from "./painter";
import { SkillArea } from "./skill-area";

/** An area fills up until its skill strikes. One that threatens this player is red, with a solid edge. */
export function drawWarnings(painter: Painter, frame: Frame, roster: Roster, camera: FieldCamera): void {
  for (const { caster, hostile, zone, progress, coversMe } of frame.warnings) {
    const area = new SkillArea(zone, camera);
    const side = roster.sideOf(caster);
    const threatens = hostile && side !== frame.side;
    const colour = !threatens ? "#fff" : frame.side >= 0 ? red : (sideColours.value[side] ?? red);
    if (threatens) painter.fill(area.path(), colour, coversMe ? 0.32 : 0.14);
    painter.fill(area.path(progress), colour, threatens ? 0.3 : 0.12);
    if (coversMe) painter.stroke(area.path(), "#fff", 8);
    painter.stroke(area.path(), colour, threatens ? 3 : 2, threatens ? 0.9 : 0.5, threatens ? [] : [6, 6]);
  }
}

/** Where the skill that the player is holding would land. */
export function drawAim(painter: Painter, { aim }: Frame, camera: FieldCamera): void {
  if (!aim) return;
  const area = new SkillArea(aim.zone, camera);
  const colour = aim.isReady ? "#7df3ff" : "#c9c2c6";
  if (aim.range > 0) painter.stroke(oval(area.from, aim.range * cell), colour, 2, 0.6);
  painter.fill(area.path(), colour, 0.35);
  painter.stroke(area.path(), ink, 6, 0.7);
  painter.stroke(area.path(), colour, 3, 1, aim.isReady ? [] : [6, 6]);
}

/** Over a foe that is attacking the player. */
export function drawThreat(painter: Painter, foe: Actor): void {
  const tip = shifted(foe.headTop, 0, -16);
  const sign = polyline(tip, shifted(tip, 9, 15), shifted(tip, -9, 15));
  painter.stroke(sign, "#fff", 4);
  painter.fill(sign, red);
  painter.stroke(polyline(shifted(tip, 0, 6), shifted(tip, 0, 12)), "#fff", 2.5);
}

/** At the edge of the view, toward a point that is beyond it. */
export function drawOffScreen(
  painter: Painter,
  point: Vector,
  colour: string,
  size: number,
  camera: FieldCamera,
): void {
  if (camera.sees(point, 0.2 * cell)) return;
  const { centre, viewport, scale } = camera;
  const way = { x: point.x - centre.x, y: point.y - centre.y };
  const share = Math.min(
    (viewport.x / 2 / scale - 4) / Math.abs(way.x),
    (viewport.y / 2 / scale - 4) / Math.abs(way.y),
  );
  const tip = shifted(centre, way.x * share, way.y * share);
  const corner = (turn: number): Vector => {
    const radians = Math.atan2(way.y, way.x) + turn;
    return shifted(tip, -size * Math.cos(radians), -size * Math.sin(radians));
  };
  const arrow = polyline(tip, corner(0.5), corner(-0.5));
  painter.stroke(arrow, ink, 4);
  painter.fill(arrow, colour);
}

export function drawMissiles(painter: Painter, frame: Frame, roster: Roster, camera: FieldCamera): void {
  for (const { owner, at, radians, flown } of frame.missiles) {
    const side = roster.sideOf(owner);
    const place = camera.toScene(at);
    const alpha = Math.min(1, 8 * (1 - flown));
    const size = cell * (frame.camps[side]?.steered === owner ? 1.15 : side === frame.side ? 0.6 : 0.85);
    painter.fill(oval(shifted(place, 0, 10), 7, 3), ink, 0.2 * alpha);
    painter.drawSprite(`shot-${sideIds[side]}`, shifted(place, 0, -5), size, {
      radians: radians + camera.radians,
      alpha,
    });
  }
}

/** Under the controlled unit: a ring, its range, and a line to its target. */
export function drawSelection(
  painter: Painter,
  steered: Actor,
  target: Actor | undefined,
  range: number | undefined,
): void {
  if (range !== undefined) painter.stroke(oval(steered.at, range * cell), "#fff", 2, 0.5, [3, 9]);
  if (target) painter.stroke(polyline(steered.feet, target.feet), gold, 2.5, 0.7, [2, 8]);
  const ring = oval(steered.feet, 0.66 * cell, 0.32 * cell);
  painter.fill(ring, gold, 0.45);
  painter.stroke(ring, ink, 7);
  painter.stroke(ring, gold, 4);
}

/** `age` is the seconds since the unit came under control. The arrow starts large, to catch the eye. */
export function drawPointer(painter: Painter, steered: Actor, age: number, own: boolean): void {
  const motion = reducedMotion.value ? 0 : 1;
  const arrival = motion * Math.max(0, 1 - age / 0.4);
  const tip = shifted(steered.headTop, 0, -2 - motion * 3 * Math.abs(Math.sin(age * 4)) - arrival * 25);
  const size = 9 + 10 * arrival;
  const arrow = polyline(tip, shifted(tip, -size, -1.2 * size), shifted(tip, size, -1.2 * size));
  painter.stroke(arrow, ink, 5);
  painter.fill(arrow, gold);
  if (own) painter.drawText(t("hud.you"), shifted(tip, 0, -1.2 * size - 9), 14, gold);
  if (arrival > 0) painter.stroke(oval(steered.chest, cell * (0.7 + 2.5 * arrival)), gold, 5, 1 - arrival);
}

export function drawReticle(painter: Painter, target: Actor, clock: number): void {
  const radius = 0.68 * cell;
  const arcs = new Path2D();
  const { x, y } = target.chest;
  for (const quarter of [0, 1, 2, 3]) {
    const start = (quarter * Math.PI) / 2 + (reducedMotion.value ? 0 : clock * 1.5);
    arcs.moveTo(x + radius * Math.cos(start), y + radius * Math.sin(start));
    arcs.arc(x, y, radius, start, start + 0.8);
  }
  painter.stroke(arcs, ink, 6.5);
  painter.stroke(arcs, red, 3.5);
}
