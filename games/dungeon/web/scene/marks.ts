// Signs that are laid over the dungeon. All lengths are in cells.

import { palette } from "#web/base/preferences";
import { drawText } from "#web/engine/drawing";
import type { Vector } from "#web/engine/input/device";
import { type Blow, type Mob, Mood } from "../wire";
import type { Brush } from "./pictures";

export const ink = "#17121f";
export const pixel = 1 / 16;

function write(brush: Brush, text: string, { x, y }: Vector, height: number, colour: string): void {
  drawText(brush, text, x, y, { size: height, colour, outline: ink });
}

export function drawCrosses(brush: Brush, reach: Blow[]): void {
  for (const [colour, edge] of [
    ["#17121f99", pixel / 2],
    [palette.value.good, 0],
  ] as const) {
    brush.fillStyle = colour;
    const [long, short] = [3 * pixel + edge, 0.7 * pixel + edge];
    for (const { x, y } of reach) {
      brush.fillRect(x + 0.5 - long, y + 0.5 - short, 2 * long, 2 * short);
      brush.fillRect(x + 0.5 - short, y + 0.5 - long, 2 * short, 2 * long);
    }
  }
}

export function drawZone(brush: Brush, cells: Vector[], colour: string, strength: number, edge = 0.85): void {
  Object.assign(brush, { fillStyle: colour, strokeStyle: colour, lineWidth: pixel * 0.75 });
  for (const { x, y } of cells) {
    brush.globalAlpha = strength;
    brush.fillRect(x + pixel, y + pixel, 1 - 2 * pixel, 1 - 2 * pixel);
    brush.globalAlpha = edge;
    brush.strokeRect(x + pixel, y + pixel, 1 - 2 * pixel, 1 - 2 * pixel);
  }
  brush.globalAlpha = 1;
}

export function drawDamage(brush: Brush, blows: Blow[], colour: string): void {
  for (const { x, y, damage } of blows)
    write(brush, String(damage), { x: x + 0.78, y: y + 0.78 }, 0.36, colour);
}

/** A hostile mob's bar is red, with pointed ends. A peaceful one's is green, with round ones. */
export function drawStatus(brush: Brush, mob: Mob, { x, y }: Vector): void {
  const [left, right, middle, half] = [x + 0.14, x + 0.86, y - 0.06, 1.4 * pixel];
  brush.beginPath();
  if (mob.hostile) {
    brush.moveTo(left - 2.5 * half, middle);
    for (const [across, down] of [
      [left, -half],
      [right, -half],
      [right + 2.5 * half, 0],
      [right, half],
      [left, half],
    ] as const)
      brush.lineTo(across, middle + down);
  } else {
    brush.roundRect(left - half, middle - half, right - left + 2 * half, 2 * half, half);
  }
  brush.closePath();
  Object.assign(brush, {
    fillStyle: ink,
    strokeStyle: mob.hostile ? "#8f2238" : "#3c8a3e",
    lineWidth: pixel / 2,
  });
  brush.fill();
  brush.stroke();
  brush.fillStyle = mob.hostile ? palette.value.bad : palette.value.good;
  brush.fillRect(left, middle - half / 2, ((right - left) * mob.health) / mob.fullHealth, half);

  const above = { x: x + 0.5, y: y - 0.36 };
  if (mob.frozen) write(brush, "* * *", above, 0.4, "#8fe8f5");
  else if (mob.mood === Mood.Attacking) write(brush, "!", above, 0.46, "#ffd84a");
  else if (mob.mood === Mood.Fleeing) write(brush, "«", above, 0.46, "#8fe8f5");
}
