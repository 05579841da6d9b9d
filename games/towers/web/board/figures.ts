// Towers, enemies and marks on the ground, each drawn about the brush's origin.

import { palette, reducedMotion } from "#web/base/preferences";
import type { Enemy } from "../client";
import { at, type Brush, ink, outline, oval, stamp } from "./art";

/** A turret's pivot is this far above the middle of its tile. */
export const turretHeight = 26;
const flyingHeight = 26;

interface Build {
  scale: number;
  /** Of its head above its feet, before scaling. */
  height: number;
  /** Where its feet are. */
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
  brush: Brush,
  id: string,
  level: number,
  { angle, recoil, bounce }: TowerPose,
): void {
  const squash = reducedMotion.value ? 0 : 0.2 * bounce * Math.cos(bounce * 9);
  brush.scale(1 + squash, 1 - squash);
  stamp(brush, `tower-${id}-${level + 1}`);
  brush.translate(0, -turretHeight);
  brush.scale(1, 0.85);
  brush.rotate(angle);
  stamp(brush, `turret-${id}-${level + 1}`, -7 * recoil, 0);
}

export function drawBar(brush: Brush, y: number, width: number, share: number): void {
  brush.fillStyle = ink;
  brush.fillRect(-width / 2 - 1.5, y - 1.5, width + 3, 7.5);
  brush.fillStyle = share > 0.5 ? palette.value.good : share > 0.25 ? "#ffcf3f" : palette.value.bad;
  brush.fillRect(-width / 2, y, width * share, 4.5);
}

function drawWings(brush: Brush, beat: number): void {
  for (const side of [-1, 1]) {
    at(brush, { x: 0, y: -18 }, () => {
      brush.scale(side, 1);
      brush.rotate(0.55 * beat);
      stamp(brush, "wing");
    });
  }
}

export function drawEnemy(
  brush: Brush,
  enemy: Enemy,
  kind: { id: string; flies: boolean },
  facing: number,
): void {
  const { scale, height, stance, boots } = builds[kind.id] ?? biped;
  const pace = enemy.travelled / (kind.flies ? 3.5 : 5 * scale) + enemy.id;
  const lift = kind.flies ? flyingHeight : 0;
  oval(brush, 0, 0, 16 * scale, 5.5 * scale, enemy.slowed ? "rgb(150 225 255 / 85%)" : "rgb(30 30 10 / 28%)");
  if (enemy.slowed) outline(brush, "#fff", 2);
  at(brush, { x: 0, y: -lift }, () => {
    brush.scale(facing * scale, scale);
    stance.forEach((x, foot) => {
      const phase = pace + foot * Math.PI;
      oval(brush, x + 5 * Math.sin(phase), -2 - 3.5 * Math.max(0, Math.cos(phase)), 5, 3.4, boots);
      outline(brush, ink, 1.6);
    });
    if (!reducedMotion.value) {
      brush.translate(0, -2.5 * Math.abs(Math.cos(pace)));
      brush.rotate(0.05 * Math.sin(pace));
    }
    if (kind.flies) drawWings(brush, Math.sin(pace));
    stamp(brush, `enemy-${kind.id}`);
  });
  if (enemy.slowed) for (const x of [-14, 14]) stamp(brush, "shot-frost", x * scale, -4, 0.5);
  if (enemy.health < 1) drawBar(brush, -lift - height * scale - 8, 30 * scale, enemy.health);
}

/** Edged in ink, so that green shows on grass and white on snow. */
function rim(brush: Brush, colour: string): void {
  outline(brush, `${ink}88`, 6.5);
  outline(brush, colour, 3);
}

export function drawRange(brush: Brush, range: number, colour: string): void {
  if (range === 0) return;
  oval(brush, 0, 0, range, range, `${colour}38`);
  rim(brush, colour);
}

export function drawTileMark(brush: Brush, side: number, colour: string, filled = false): void {
  brush.beginPath();
  brush.roundRect(3 - side / 2, 3 - side / 2, side - 6, side - 6, 10);
  brush.fillStyle = `${colour}${filled ? "99" : "22"}`;
  brush.fill();
  rim(brush, colour);
}

/** Says no without the help of colour. */
export function drawCross(brush: Brush): void {
  brush.beginPath();
  for (const side of [-15, 15]) {
    brush.moveTo(side, -15);
    brush.lineTo(-side, 15);
  }
  outline(brush, ink, 11);
  outline(brush, palette.value.bad, 7);
}
