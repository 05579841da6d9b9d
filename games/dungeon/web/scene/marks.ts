// Overlays: reach, threatened cells, damage and health bars. All lengths are in cells.

import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { drawText } from "#web/engine/drawing";
import { type Blow, type Hero, type Mob, Mood, TurnState } from "../wire";
import type { Context2D } from "./pictures";

export const ink = "#17121f";
export const pixel = 1 / 16;

export function drawLabel(
  ctx: Context2D,
  text: string,
  { x, y }: Vector,
  height: number,
  colour: string,
): void {
  drawText(ctx, text, x, y, { size: height, colour, outline: ink });
}

export function drawCrosses(ctx: Context2D, reach: Blow[]): void {
  for (const [colour, edge] of [
    ["#17121f99", pixel / 2],
    [palette.value.good, 0],
  ] as const) {
    ctx.fillStyle = colour;
    const [long, short] = [3 * pixel + edge, 0.7 * pixel + edge];
    for (const { x, y } of reach) {
      ctx.fillRect(x + 0.5 - long, y + 0.5 - short, 2 * long, 2 * short);
      ctx.fillRect(x + 0.5 - short, y + 0.5 - long, 2 * short, 2 * long);
    }
  }
}

export function drawZone(
  ctx: Context2D,
  cells: Vector[],
  colour: string,
  strength: number,
  edge = 0.85,
): void {
  Object.assign(ctx, { fillStyle: colour, strokeStyle: colour, lineWidth: pixel * 0.75 });
  for (const { x, y } of cells) {
    ctx.globalAlpha = strength;
    ctx.fillRect(x + pixel, y + pixel, 1 - 2 * pixel, 1 - 2 * pixel);
    ctx.globalAlpha = edge;
    ctx.strokeRect(x + pixel, y + pixel, 1 - 2 * pixel, 1 - 2 * pixel);
  }
  ctx.globalAlpha = 1;
}

export function drawDamage(ctx: Context2D, blows: Blow[], colour: string): void {
  for (const { x, y, damage } of blows)
    drawLabel(ctx, String(damage), { x: x + 0.78, y: y + 0.78 }, 0.36, colour);
}

/** A hostile mob's bar is red, with pointed ends. A peaceful one's is green, with round ones. */
export function drawStatus(ctx: Context2D, mob: Mob, { x, y }: Vector): void {
  const [left, right, middle, half] = [x + 0.14, x + 0.86, y - 0.06, 1.4 * pixel];
  ctx.beginPath();
  if (mob.hostile) {
    ctx.moveTo(left - 2.5 * half, middle);
    for (const [across, down] of [
      [left, -half],
      [right, -half],
      [right + 2.5 * half, 0],
      [right, half],
      [left, half],
    ] as const)
      ctx.lineTo(across, middle + down);
  } else {
    ctx.roundRect(left - half, middle - half, right - left + 2 * half, 2 * half, half);
  }
  ctx.closePath();
  Object.assign(ctx, {
    fillStyle: ink,
    strokeStyle: mob.hostile ? "#8f2238" : "#3c8a3e",
    lineWidth: pixel / 2,
  });
  ctx.fill();
  ctx.stroke();
  ctx.fillStyle = mob.hostile ? palette.value.bad : palette.value.good;
  ctx.fillRect(left, middle - half / 2, ((right - left) * mob.health) / mob.fullHealth, half);

  const above = { x: x + 0.5, y: y - 0.36 };
  if (mob.frozen) drawLabel(ctx, "* * *", above, 0.4, "#8fe8f5");
  else if (mob.mood === Mood.Attacking) drawLabel(ctx, "!", above, 0.46, "#ffd84a");
  else if (mob.mood === Mood.Fleeing) drawLabel(ctx, "«", above, 0.46, "#8fe8f5");
}

/** A friend's health, and their name if they have one. Three dots follow the name of one who has yet to act. */
export function drawNameplate(ctx: Context2D, hero: Hero, { x, y }: Vector): void {
  ctx.fillStyle = ink;
  ctx.fillRect(x + 0.1, y - 0.16, 0.8, 2.4 * pixel);
  ctx.fillStyle = "#8fe8f5";
  ctx.fillRect(x + 0.14, y - 0.125, (0.72 * hero.health) / hero.fullHealth, 1.3 * pixel);
  const isAwaited = hero.state === TurnState.ToAct;
  const colour = hero.state === TurnState.Down ? palette.value.bad : isAwaited ? "#ffd84a" : "#dff6ff";
  drawLabel(ctx, isAwaited ? `${hero.name} …` : hero.name, { x: x + 0.5, y: y - 0.34 }, 0.3, colour);
}
