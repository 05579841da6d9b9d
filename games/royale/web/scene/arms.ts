// Where a figure's hands and weapon go, facing +x. It follows from the weapon's numbers and its picture's length.

import { Task, WeaponKind } from "#generated/royale_generated";
import type { Vector } from "#web/base/vector";
import type { Weapon } from "../client";

const gunStart = 23;
const longestPistol = 56;
/** A gun that is this slow has a bolt or a pump to work between shots. */
const slowTicks = 50;

/** What is held, by the start of its picture. */
export interface Held extends Vector {
  rotation: number;
  flashes: boolean;
}

export interface Arms {
  hands: Vector[];
  held: Held[];
}

export interface Pose {
  /** Undefined for fists. */
  weapon?: Weapon;
  length: number;
  handReach: number;
  task: Task;
  /** From 1 at a blow, down to 0. */
  recoil: number;
  secondsSinceShot: number;
  leftStrikes: boolean;
  sway: number;
  time: number;
}

function fists({ task, recoil, leftStrikes, sway, time, handReach }: Pose): Arms {
  const [x, y] = task === Task.None ? [31, 19] : [33, 7];
  const fidget = task === Task.None ? 0 : 6 * Math.sin(14 * time);
  const right = { x: x + 5 * sway, y };
  const left = { x: x - 5 * sway + fidget, y: -y - Math.abs(fidget) };
  const fist = leftStrikes ? left : right;
  fist.x += (handReach - fist.x + 4) * recoil;
  fist.y *= 1 - 0.8 * recoil;
  return { hands: [right, left], held: [] };
}

/** It rests out to the right, and is across the body at the end of a blow. */
function blade({ recoil }: Pose): Arms {
  const hand = { x: 28 + 14 * recoil, y: 21 - 26 * recoil };
  const rotation = 0.6 - 1.6 * recoil;
  const hilt = { x: hand.x - 9 * Math.cos(rotation), y: hand.y - 9 * Math.sin(rotation) };
  return { hands: [hand, { x: 31, y: -19 }], held: [{ ...hilt, rotation, flashes: false }] };
}

function pair({ recoil, leftStrikes }: Pose): Arms {
  const held = [1, -1].map((side) => {
    const kick = leftStrikes === side < 0 ? recoil : 0;
    return { x: gunStart - 11 * kick, y: 17 * side, rotation: 0, flashes: kick > 0.55 };
  });
  return { hands: held.map(({ x, y }) => ({ x: x + 9, y })), held };
}

function gun({ weapon, length, recoil, task, time, secondsSinceShot }: Pose): Arms {
  const kick = 11 * recoil;
  const fidget = task === Task.None ? 0 : 6 * Math.sin(14 * time);
  const isWorked =
    (weapon?.fireTicks ?? 0) >= slowTicks && secondsSinceShot > 0.25 && secondsSinceShot < 0.75;
  const stroke = isWorked ? 20 * Math.sin(2 * Math.PI * (secondsSinceShot - 0.25)) : 0;
  const fore = length <= longestPistol ? 35 : gunStart + 0.52 * length;
  return {
    hands: [
      { x: 33 - kick, y: 6 },
      { x: fore - kick - stroke + fidget, y: -6 - Math.abs(fidget) },
    ],
    held: [{ x: gunStart - kick, y: 0, rotation: 0, flashes: recoil > 0.55 }],
  };
}

export function poseArms(pose: Pose): Arms {
  const { weapon, task } = pose;
  if (!weapon || (task !== Task.None && task !== Task.Reloading)) return fists(pose);
  if (weapon.kind === WeaponKind.Melee) return blade(pose);
  return weapon.akimbo ? pair(pose) : gun(pose);
}
