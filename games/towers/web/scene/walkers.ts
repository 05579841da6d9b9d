// Enemies, soldiers and heroes, each drawn with its feet at the context's origin.

import { reducedMotion } from "#web/base/preferences";
import type { Enemy, MatchInfo, Unit } from "../client";
import { at, type Context2D, drawSprite, ink, type Stamp, stampOval } from "./art";
import { type Build, heroBuild, soldierBuildOf } from "./builds";
import { drawBar } from "./figures";
import type { Gait } from "./motion";
import * as stamps from "./stamps";

export const flyingHeight = 26;
/** Figures stand this far below the middle of the road, so that their bodies are over it. */
export const footing = 14;

const shadow = { colour: "rgb(30 30 10 / 28%)" };
const ice = { colour: "rgb(150 225 255 / 85%)", edge: { colour: "#fff", width: 2 } };

function drawWings(ctx: Context2D, beat: number): void {
  for (const side of [-1, 1]) {
    at(ctx, { x: 0, y: -18 }, () => {
      ctx.scale(side, 1);
      ctx.rotate(0.55 * beat);
      drawSprite(ctx, "wing");
    });
  }
}

/** Draws the feet, and leaves the context posed for the body. */
function pose(ctx: Context2D, { scale, stance, boots, wobbles }: Build, gait: Gait): void {
  const { pace, walking, swing } = gait;
  ctx.scale(gait.width * scale, scale);
  const boot = { across: 5, down: 3.4, colour: boots, edge: { colour: ink, width: 1.6 } };
  stance.forEach((x, foot) => {
    const phase = pace + foot * Math.PI;
    stampOval(
      ctx,
      x + 5 * walking * Math.sin(phase),
      -2 - 3.5 * walking * Math.max(0, Math.cos(phase)),
      boot,
    );
  });
  if (reducedMotion.value) return;
  const lunge = Math.sin(Math.PI * swing * swing);
  const stretch = wobbles ? 0.07 * walking * Math.sin(pace) : 0;
  ctx.translate(7 * lunge, wobbles ? 0 : -2.5 * walking * Math.abs(Math.cos(pace)));
  if (wobbles) ctx.scale(1 - stretch, 1 + stretch);
  ctx.rotate(0.28 * lunge + (wobbles ? 0 : 0.05 * walking * Math.sin(pace)));
}

/** What clings to the body. `top` is the y of its head, and `time` stands still with reduced motion. */
function drawAfflictions(ctx: Context2D, enemy: Enemy, top: number, size: number, time: number): void {
  const phase = time + enemy.id;
  if (enemy.shield > 0) stamps.bubble(ctx, 0, top + size / 2, size / 50);
  if (enemy.burning) {
    for (const side of [-1, 1])
      stamps.flame(
        ctx,
        side * 0.2 * size,
        top + (0.62 + 0.12 * side) * size,
        0.85 + 0.15 * side * Math.sin(14 * phase),
      );
  }
  if (enemy.stunned) {
    for (const turn of [0, 2.1, 4.2])
      stamps.star(ctx, 15 * Math.cos(5 * phase + turn), top + 6 + 4 * Math.sin(5 * phase + turn), 0.85);
  }
}

function drawGauges(ctx: Context2D, enemy: Enemy, boss: boolean, top: number, scale: number): void {
  const width = boss ? 72 : 30 * scale;
  let y = top - 8;
  if (enemy.health < 1 || boss) drawBar(ctx, y, width, enemy.health);
  if (boss) drawSprite(ctx, "icon-boss", -width / 2 - 10, y + 1, 0.42);
  if (enemy.shield > 0) {
    if (enemy.health < 1 || boss) y -= 7;
    drawBar(ctx, y, width, enemy.shield, "#8fd8ff");
    stamps.shield(ctx, width / 2 + 4, y + 2, 0.85);
  }
  const signs: Stamp[] = [];
  if (enemy.weakened) signs.push(stamps.brokenShield);
  if (enemy.hidden) signs.push(stamps.closedEye);
  // Otherwise its blows tell of it, and a sign over each would hide the fight.
  if (enemy.fighting && reducedMotion.value) signs.push(stamps.swords);
  for (const [place, sign] of signs.entries()) sign(ctx, 19 * (place - (signs.length - 1) / 2), y - 10, 0.9);
}

interface EnemyLook {
  kind: MatchInfo["enemies"][number];
  build: Build;
  gait: Gait;
  time: number;
  /** From its feet to the top of the screen. A boss on the first row is taller, and its health must still show. */
  headroom: number;
}

export function drawEnemy(
  ctx: Context2D,
  enemy: Enemy,
  { kind, build, gait, time, headroom }: EnemyLook,
): void {
  const { scale, height } = build;
  const girth = (kind.boss ? 1.8 : 1) * scale;
  const lift = kind.flies ? flyingHeight : 0;
  const size = height * scale * (1 - gait.sunk);
  const top = -lift - Math.max(size, 14 * girth);
  stampOval(ctx, 0, 0, { across: 16 * girth, down: 5.5 * girth, ...(enemy.slowed ? ice : shadow) });
  if (gait.sunk < 0.97) {
    at(ctx, { x: 0, y: -lift }, () => {
      if (enemy.hidden) ctx.globalAlpha *= 0.45;
      ctx.scale(1, 1 - gait.sunk);
      pose(ctx, build, gait);
      if (enemy.hastened) stamps.streaks(ctx, -0.45 * height - 6, -0.4 * height);
      if (kind.flies && !build.hasWings) drawWings(ctx, Math.sin(gait.pace));
      drawSprite(ctx, `enemy-${kind.id}`);
    });
  }
  if (gait.sunk > 0.03) {
    const heave = reducedMotion.value ? 0 : 0.06 * Math.sin(gait.pace);
    stamps.mound(ctx, 0, -4, girth * (gait.sunk + heave));
  }
  if (enemy.slowed) for (const x of [-14, 14]) drawSprite(ctx, "shot-frost", x * girth, -4, 0.5);
  if (!enemy.burrowed) drawAfflictions(ctx, enemy, top, size, time);
  drawGauges(ctx, enemy, kind.boss, Math.max(top, Math.min(0, 28 - headroom)), scale);
}

/** It stands on a disc of its owner's colour, which also tells it from an enemy. */
export function drawUnit(ctx: Context2D, unit: Unit, id: string, gait: Gait, colour: string): void {
  const build = unit.hero ? heroBuild : soldierBuildOf(id);
  const disc = unit.hero ? { across: 25, down: 10.5 } : { across: 16, down: 6.5 };
  stampOval(ctx, 0, 0, { ...disc, colour, edge: { colour: ink, width: 1.6 } });
  at(ctx, { x: 0, y: 0 }, () => {
    pose(ctx, build, gait);
    drawSprite(ctx, `unit-${id}`);
  });
  if (unit.hero || unit.health < 1)
    drawBar(ctx, -build.height * build.scale - 8, unit.hero ? 38 : 24, unit.health);
}
