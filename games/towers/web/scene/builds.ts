// What the board must know of an enemy's or a unit's picture to animate it.

import { baseOf, lookOf } from "#web/engine/looks";

export interface Build {
  scale: number;
  /** The height of its head, before scaling. */
  height: number;
  /** The x of each foot that the picture leaves for the board to draw. */
  stance: number[];
  boots: string;
  /** If it flies, the board adds no wings. */
  hasWings?: boolean;
  /** It stretches and squashes as it goes, in place of a stride. */
  wobbles?: boolean;
}

const biped: Build = { scale: 1, height: 52, stance: [-5, 5], boots: "#4a3030" };
const footless: Build = { ...biped, stance: [] };
const builds: Record<string, Build> = {
  goblin: { ...biped, height: 48, boots: "#6aa332" },
  ogre: { scale: 1.1, height: 62, stance: [-10, 8], boots: "#b9854a" },
  knight: { ...biped, height: 58, boots: "#7d8798" },
  shaman: { ...biped, height: 60 },
  wolf: { scale: 0.9, height: 42, stance: [-15, -9, 5, 11], boots: "#5d6677" },
  rat: { scale: 0.9, height: 24, stance: [-7, 7], boots: "#f0a0a0" },
  bat: { ...footless, height: 38 },
  giant: { scale: 1.5, height: 68, stance: [-10, 9], boots: "#5b6890" },
  shieldbearer: { ...biped, height: 54, stance: [-9, 1] },
  slime: { ...footless, scale: 0.9, height: 44, wobbles: true },
  slimelet: { ...footless, height: 28, wobbles: true },
  mole: { ...footless, scale: 0.9, height: 44 },
  shade: { ...footless, height: 54, hasWings: true, wobbles: true },
  golem: { scale: 1.05, height: 62, stance: [-6, 8], boots: "#747b83" },
  hexer: { ...biped, height: 58 },
  troll: { scale: 1.05, height: 62, stance: [-10, 6], boots: "#3f9a9a" },
  drummer: { ...biped, height: 60, stance: [-13, -3], boots: "#6aa332" },
  boar: { ...biped, scale: 0.9, height: 48, stance: [-19, -12, 6, 13] },
  ghost: { ...footless, scale: 0.9, height: 52, hasWings: true, wobbles: true },
  wyvern: { ...footless, scale: 1.1, height: 58, hasWings: true, wobbles: true },
  sapper: { ...biped, height: 56, stance: [-2, 8], boots: "#6aa332" },
  thief: { ...biped, height: 46, stance: [-6, 4], boots: "#6aa332" },
  warlord: { scale: 1.1, height: 92, stance: [-9, 10], boots: "#3f4352" },
  sandworm: { ...footless, scale: 1.05, height: 88, wobbles: true },
  witch: { ...footless, scale: 1.05, height: 96 },
  dragon: { ...footless, scale: 1.15, height: 92, hasWings: true, wobbles: true },
};

const soldier: Build = { ...biped, scale: 0.92 };
export const heroBuild: Build = { ...biped, scale: 1.05, height: 66, stance: [-7, 6] };
const unitBuilds: Record<string, Build> = { turret: { ...footless, scale: 0.92, height: 46 } };

export const soldierBuildOf = (id: string): Build => unitBuilds[id] ?? soldier;

/** A pack's own image is a whole figure. */
export function buildOf(id: string): Build {
  const build = builds[baseOf("enemies", id)] ?? biped;
  return lookOf("enemies", id)?.image ? { ...build, stance: [], hasWings: true } : build;
}
