// What helps a player to read the fight: warnings, shots, and who is steered and shot at.

import { reducedMotion } from "#web/base/preferences";
import type { Frame } from "../client";
import { t } from "../messages";
import { type Roster, sideIds } from "../roster";
import type { Actor } from "./actor";
import { gold, ink, red, sideColours } from "./art";
import { cell, type FieldCamera } from "./camera";
import { outline, oval, type Pen, shifted } from "./pen";
import { Patch } from "./zones";

/** Ground that is about to be struck fills up. What threatens this player is red, with a solid edge. */
export function drawWarnings(pen: Pen, frame: Frame, roster: Roster, camera: FieldCamera): void {
  for (const { caster, hostile, zone, progress } of frame.warnings) {
    const patch = new Patch(zone, camera);
    const side = roster.sideOf(caster);
    const threatens = hostile && side !== frame.side;
    const colour = !threatens ? "#fff" : frame.side >= 0 ? red : (sideColours.value[side] ?? red);
    pen.fill(patch.path(), colour, threatens ? 0.2 : 0.1);
    pen.fill(patch.path(progress), colour, threatens ? 0.35 : 0.2);
    pen.stroke(patch.path(), colour, threatens ? 3 : 2, 0.9, threatens ? [] : [6, 6]);
  }
}

export function drawMissiles(pen: Pen, frame: Frame, roster: Roster, camera: FieldCamera): void {
  for (const { owner, at, radians, flown } of frame.missiles) {
    const side = roster.sideOf(owner);
    const place = camera.toScene(at);
    const alpha = Math.min(1, 8 * (1 - flown));
    const size = cell * (frame.camps[side]?.steered === owner ? 1.15 : 0.85);
    pen.fill(oval(shifted(place, 0, 10), 7, 3), ink, 0.2 * alpha);
    pen.stamp(`shot-${sideIds[side]}`, shifted(place, 0, -5), size, {
      radians: radians + camera.radians,
      alpha,
    });
  }
}

/** Under the steered unit: its ring, how far it shoots, and the line to its target. */
export function drawHelm(
  pen: Pen,
  steered: Actor,
  target: Actor | undefined,
  range: number | undefined,
): void {
  if (range !== undefined) pen.stroke(oval(steered.at, range * cell), "#fff", 2, 0.5, [3, 9]);
  if (target) pen.stroke(outline(steered.feet, target.feet), gold, 2.5, 0.7, [2, 8]);
  const ring = oval(steered.feet, 0.66 * cell, 0.32 * cell);
  pen.fill(ring, gold, 0.45);
  pen.stroke(ring, ink, 7);
  pen.stroke(ring, gold, 4);
}

/** `age` is how long the unit has been steered. The pointer drops in large, to catch the eye. */
export function drawPointer(pen: Pen, steered: Actor, age: number, own: boolean): void {
  const motion = reducedMotion.value ? 0 : 1;
  const arrival = motion * Math.max(0, 1 - age / 0.4);
  const tip = shifted(steered.crown, 0, -2 - motion * 3 * Math.abs(Math.sin(age * 4)) - arrival * 25);
  const size = 9 + 10 * arrival;
  const arrow = outline(tip, shifted(tip, -size, -1.2 * size), shifted(tip, size, -1.2 * size));
  pen.stroke(arrow, ink, 5);
  pen.fill(arrow, gold);
  if (own) pen.write(t("hud.you"), shifted(tip, 0, -1.2 * size - 9), 14, gold);
  if (arrival > 0) pen.stroke(oval(steered.chest, cell * (0.7 + 2.5 * arrival)), gold, 5, 1 - arrival);
}

export function drawReticle(pen: Pen, target: Actor, clock: number): void {
  const radius = 0.68 * cell;
  const arcs = new Path2D();
  const { x, y } = target.chest;
  for (const quarter of [0, 1, 2, 3]) {
    const start = (quarter * Math.PI) / 2 + (reducedMotion.value ? 0 : clock * 1.5);
    arcs.moveTo(x + radius * Math.cos(start), y + radius * Math.sin(start));
    arcs.arc(x, y, radius, start, start + 0.8);
  }
  pen.stroke(arcs, ink, 6.5);
  pen.stroke(arcs, red, 3.5);
}
