// Towers, the castle, devices and ground markers, each drawn at the context's origin.

import { palette, reducedMotion } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { drawText, noise } from "#web/engine/drawing";
import type { Tower } from "../client";
import { at, type Context2D, drawSprite, gold, ink, outline, oval } from "./art";
import type { TowerPose } from "./motion";
import * as stamps from "./stamps";

/** A turret's pivot is this far above the middle of its tile. */
export const turretHeight = 26;

export function drawTower(
  ctx: Context2D,
  id: string,
  art: number,
  { angle, recoil, bounce }: Pick<TowerPose, "angle" | "recoil" | "bounce">,
): void {
  at(ctx, { x: 0, y: 0 }, () => {
    const squash = reducedMotion.value ? 0 : 0.2 * bounce * Math.cos(bounce * 9);
    ctx.scale(1 + squash, 1 - squash);
    drawSprite(ctx, `tower-${id}-${art}`);
    ctx.translate(0, -turretHeight);
    ctx.scale(1, 0.85);
    ctx.rotate(angle);
    drawSprite(ctx, `turret-${id}-${art}`, -7 * recoil, 0);
  });
}

/** Here and below, `time` stands still with reduced motion. */
export function drawTowerState(ctx: Context2D, { boosted, silenced }: Tower, time: number): void {
  if (boosted) stamps.boost(ctx, 26, 16 + 2 * Math.sin(4 * time));
  if (!silenced) return;
  stamps.haze(ctx, 0, -12, 1.2);
  stamps.silence(ctx, 0, -turretHeight, 1 + 0.07 * Math.sin(6 * time));
}

export function drawCastle(ctx: Context2D, health: number, shake: number, time: number): void {
  drawSprite(ctx, "castle", 6 * shake * Math.sin(time * 60), 0, 0.86);
  for (let puff = 0; puff < Math.floor(8 * (1 - health)); ++puff) {
    const risen = (time / 2 + noise(puff, 0, 1)) % 1;
    const size = 6 + 10 * risen;
    const smoke = `rgb(50 44 48 / ${0.7 * (1 - risen)})`;
    oval(ctx, 60 * noise(puff, 0, 2) - 30, -20 - 60 * risen, size, size, smoke);
  }
  drawBar(ctx, 27, 62, health);
}

/** A dial fills while it recharges. Then a hand points at it, if the viewer may press it. */
export function drawDevice(
  ctx: Context2D,
  sprite: string,
  ready: number,
  mayPress: boolean,
  time: number,
): void {
  const dial = { x: 24, y: 20, radius: 14 };
  if (ready < 1) {
    ctx.globalAlpha = 0.5;
    drawSprite(ctx, sprite, 0, 4, 0.85);
    ctx.globalAlpha = 1;
    oval(ctx, dial.x, dial.y, dial.radius, dial.radius, ink);
    outline(ctx, "#fff3dc", 2);
    ctx.beginPath();
    ctx.moveTo(dial.x, dial.y);
    ctx.arc(dial.x, dial.y, dial.radius - 3, -Math.PI / 2, Math.PI * (2 * ready - 0.5));
    ctx.fillStyle = gold;
    ctx.fill();
    return;
  }
  drawSprite(ctx, sprite);
  if (mayPress) stamps.press(ctx, dial.x, dial.y, 0.95 + 0.1 * Math.sin(5 * time));
}

const healthColour = (share: number): string =>
  share > 0.5 ? palette.value.good : share > 0.25 ? gold : palette.value.bad;

export function drawBar(
  ctx: Context2D,
  y: number,
  width: number,
  share: number,
  colour = healthColour(share),
): void {
  ctx.fillStyle = ink;
  ctx.fillRect(-width / 2 - 1.5, y - 1.5, width + 3, 7.5);
  ctx.fillStyle = colour;
  ctx.fillRect(-width / 2, y, width * share, 4.5);
}

/** The context is scaled to screen px. */
export function drawName(ctx: Context2D, name: string, colour: string, x: number, y: number): void {
  drawText(ctx, name, x, y, { size: 13, colour, outline: ink, outlineWidth: 4 });
}

/** With a dark outline, so that green shows on grass and white on snow. */
export function rim(ctx: Context2D, colour: string): void {
  outline(ctx, `${ink}88`, 6.5);
  outline(ctx, colour, 3);
}

export function drawRange(ctx: Context2D, range: number, colour: string): void {
  if (range === 0) return;
  oval(ctx, 0, 0, range, range, `${colour}38`);
  rim(ctx, colour);
}

/** A dashed line to where something has been sent. */
export function drawLeash(ctx: Context2D, from: Vector, to: Vector, colour: string): void {
  ctx.beginPath();
  ctx.moveTo(to.x, to.y);
  ctx.lineTo(from.x, from.y);
  ctx.setLineDash([6, 11]);
  ctx.lineDashOffset = 0;
  rim(ctx, colour);
  ctx.setLineDash([]);
}

export function drawTileMark(ctx: Context2D, side: number, colour: string, filled = false): void {
  ctx.beginPath();
  ctx.roundRect(3 - side / 2, 3 - side / 2, side - 6, side - 6, 10);
  ctx.fillStyle = `${colour}${filled ? "99" : "22"}`;
  ctx.fill();
  rim(ctx, colour);
}

/** Marks a refused tile without relying on colour. */
export function drawCross(ctx: Context2D): void {
  ctx.beginPath();
  for (const side of [-15, 15]) {
    ctx.moveTo(side, -15);
    ctx.lineTo(-side, 15);
  }
  outline(ctx, ink, 11);
  outline(ctx, palette.value.bad, 7);
}
