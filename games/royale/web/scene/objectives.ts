// What a match is played round: the hill, beacons and alarms.

import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { drawText } from "#web/engine/drawing";
import type { Frame, Hud } from "../client";
import { outline } from "./art";
import type { Painter } from "./painter";

/** In CSS px. */
const pinDistance = 125;

export function hillColour({ holder }: NonNullable<Hud["scores"]>): string {
  return !holder ? "#ffffff" : holder.own ? palette.value.good : palette.value.bad;
}

export function drawObjectivesOnGround(painter: Painter, { beacons, hud: { scores } }: Frame): void {
  for (const beacon of beacons) {
    if (painter.camera.sees(beacon, 100)) painter.stamp("beacon", beacon, { width: 150, height: 150 });
  }
  if (!scores?.hill || !painter.camera.sees(scores.hill, scores.hill.radius)) return;
  const { ctx } = painter;
  ctx.save();
  ctx.beginPath();
  ctx.arc(scores.hill.x, scores.hill.y, scores.hill.radius, 0, 2 * Math.PI);
  Object.assign(ctx, { strokeStyle: hillColour(scores), fillStyle: hillColour(scores), lineWidth: 12 });
  if (scores.contested) ctx.setLineDash([40, 28]);
  ctx.stroke();
  ctx.globalAlpha = 0.18;
  ctx.fill();
  ctx.restore();
}

/** While its place is off the screen, each circles the player, where no part of the HUD hides it. */
export function drawObjectivePins(painter: Painter, { alarms, eye, view, hud: { scores } }: Frame): void {
  const { camera } = painter;
  const px = 1 / camera.scale;
  const pin = (place: Vector): Vector => {
    if (camera.sees(place, -40 * px)) return place;
    const share = (pinDistance * px) / Math.hypot(place.x - eye.x, place.y - eye.y);
    return { x: eye.x + (place.x - eye.x) * share, y: eye.y + (place.y - eye.y) * share };
  };
  if (scores?.hill) {
    const { x, y } = pin(scores.hill);
    painter.sprite("flag", x, y, { scale: 0.42 * px, tint: hillColour(scores) });
  }
  for (const alarm of alarms) {
    if (Math.hypot(alarm.x - eye.x, alarm.y - eye.y) > 1.5 * view.x) continue;
    const { x, y } = pin(alarm);
    painter.sprite("siren", x, y, { scale: (0.5 + 0.08 * Math.sin(performance.now() / 90)) * px });
    drawText(painter.ctx, `${Math.ceil(alarm.radius)}`, x, y + 28 * px, {
      size: 16 * px,
      colour: "#fff",
      outline,
    });
  }
}
