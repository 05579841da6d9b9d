// Towers, enemies and ground markers, each drawn at the context's origin.

import { palette, reducedMotion } from "#web/base/preferences";
import { baseOf, lookOf } from "#web/engine/looks";
import type { Enemy } from "../client";
import { at, type Context2D, drawSprite, ink, outline, oval, stampOval } from "./art";

/** A turret's pivot is this far above the middle of its tile. */
export const turretHeight = 26;
const flyingHeight = 26;

interface Build {
  scale: number;
  /** The height of its head, before scaling. */
  height: number;
  /** The x of each foot. */
  stance: number[];
  boots: string;
}

const biped: Build = { scale: 1, height: 52, stance: [-5, 5], boots: "#4a3030" };
const builds: Record<string, Build> = {
  goblin: { ...biped, height: 48, boots: "#6aa332" },
  ogre: { scale: 1.1, height: 62, stance: [-10, 8], boots: "#b9854a" },
  knight: { ...biped, height: 58, boots: "#7d8798" },
  shaman: { ...biped, height: 60 },
  wolf: { scale: 0.9, height: 42, stance: [-15, -9, 5, 11], boots: "#5d6677" },
  rat: { scale: 0.9, height: 24, stance: [-7, 7], boots: "#f0a0a0" },
  bat: { ...biped, height: 38, stance: [] },
  giant: { scale: 1.5, height: 68, stance: [-10, 9], boots: "#5b6890" },
};

export interface TowerPose {
  angle: number;
  /** From 1 at a shot, or at being built, down to 0. */
  recoil: number;
  bounce: number;
}

export function drawTower(
  ctx: Context2D,
  id: string,
  level: number,
  { angle, recoil, bounce }: TowerPose,
): void {
  const squash = reducedMotion.value ? 0 : 0.2 * bounce * Math.cos(bounce * 9);
  ctx.scale(1 + squash, 1 - squash);
  drawSprite(ctx, `tower-${id}-${level + 1}`);
  ctx.translate(0, -turretHeight);
  ctx.scale(1, 0.85);
  ctx.rotate(angle);
  drawSprite(ctx, `turret-${id}-${level + 1}`, -7 * recoil, 0);
}

export function drawBar(ctx: Context2D, y: number, width: number, share: number): void {
  ctx.fillStyle = ink;
  ctx.fillRect(-width / 2 - 1.5, y - 1.5, width + 3, 7.5);
  ctx.fillStyle = share > 0.5 ? palette.value.good : share > 0.25 ? "#ffcf3f" : palette.value.bad;
  ctx.fillRect(-width / 2, y, width * share, 4.5);
}

function drawWings(ctx: Context2D, beat: number): void {
  for (const side of [-1, 1]) {
    at(ctx, { x: 0, y: -18 }, () => {
      ctx.scale(side, 1);
      ctx.rotate(0.55 * beat);
      drawSprite(ctx, "wing");
    });
  }
}

export function drawEnemy(
  ctx: Context2D,
  enemy: Enemy,
  kind: { id: string; flies: boolean },
  facing: number,
): void {
  const { scale, height, stance, boots } = builds[baseOf("enemies", kind.id)] ?? biped;
  const hasLimbs = !lookOf("enemies", kind.id)?.image;
  const pace = enemy.travelled / (kind.flies ? 3.5 : 5 * scale) + enemy.id;
  const lift = kind.flies ? flyingHeight : 0;
  const shade = enemy.slowed
    ? { colour: "rgb(150 225 255 / 85%)", edge: { colour: "#fff", width: 2 } }
    : { colour: "rgb(30 30 10 / 28%)" };
  stampOval(ctx, 0, 0, { across: 16 * scale, down: 5.5 * scale, ...shade });
  const boot = { across: 5, down: 3.4, colour: boots, edge: { colour: ink, width: 1.6 } };
  at(ctx, { x: 0, y: -lift }, () => {
    ctx.scale(facing * scale, scale);
    (hasLimbs ? stance : []).forEach((x, foot) => {
      const phase = pace + foot * Math.PI;
      stampOval(ctx, x + 5 * Math.sin(phase), -2 - 3.5 * Math.max(0, Math.cos(phase)), boot);
    });
    if (!reducedMotion.value) {
      ctx.translate(0, -2.5 * Math.abs(Math.cos(pace)));
      ctx.rotate(0.05 * Math.sin(pace));
    }
    if (kind.flies && hasLimbs) drawWings(ctx, Math.sin(pace));
    drawSprite(ctx, `enemy-${kind.id}`);
  });
  if (enemy.slowed) for (const x of [-14, 14]) drawSprite(ctx, "shot-frost", x * scale, -4, 0.5);
  if (enemy.health < 1) drawBar(ctx, -lift - height * scale - 8, 30 * scale, enemy.health);
}

/** With a dark outline, so that green shows on grass and white on snow. */
function rim(ctx: Context2D, colour: string): void {
  outline(ctx, `${ink}88`, 6.5);
  outline(ctx, colour, 3);
}

export function drawRange(ctx: Context2D, range: number, colour: string): void {
  if (range === 0) return;
  oval(ctx, 0, 0, range, range, `${colour}38`);
  rim(ctx, colour);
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
