import type { Frame } from "../client";
import type { Painter } from "./painter";

type Disc = Frame["zone"]["now"];

/** How far the screen is outside the disc's rim, or with a minus sign inside it. Zero if the rim may be in view. */
function gapFromRim({ camera }: Painter, { x, y, radius }: Disc): number {
  const outside = Math.hypot(camera.centre.x - x, camera.centre.y - y) - radius;
  const reach = Math.hypot(camera.viewport.x, camera.viewport.y) / 2 / camera.scale;
  return Math.sign(outside) * Math.max(0, Math.abs(outside) - reach);
}

/** A band of this width outside the disc. */
function drawRing(painter: Painter, disc: Disc, width: number, colour: string): void {
  if (Math.abs(gapFromRim(painter, disc)) > width) return;
  const { ctx } = painter;
  const { x, y, radius } = disc;
  Object.assign(ctx, { strokeStyle: colour, lineWidth: width });
  ctx.beginPath();
  ctx.arc(x, y, Math.max(radius, 1) + width / 2, 0, 2 * Math.PI);
  ctx.stroke();
}

/** Shades everything outside the safe zone, and outlines the next zone. `time` is in seconds. */
export function drawStorm(painter: Painter, { zone: { now, next } }: Frame, time: number): void {
  drawRing(painter, next, 6, "#ffffff8c");
  if (gapFromRim(painter, now) < 0) return;
  const cloud = painter.surroundings();
  cloud.moveTo(now.x + now.radius, now.y);
  cloud.arc(now.x, now.y, Math.max(now.radius, 0), 0, 2 * Math.PI);
  painter.ctx.fillStyle = "#5a1ed275";
  painter.ctx.fill(cloud, "evenodd");
  drawRing(painter, now, 40 + 10 * Math.sin(3 * time), "#d79bff66");
  drawRing(painter, now, 7, "#f3dcff");
}
