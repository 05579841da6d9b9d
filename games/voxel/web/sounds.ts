import { EffectKind, Sound } from "#generated/voxel_generated";
import { clamp } from "#web/base/clamp";
import { play, type Tone } from "#web/engine/audio";
import type { Frame } from "./client";

const byMaterial: Record<Sound, Tone> = {
  [Sound.Stone]: { loudness: 0.7, frequency: 190, shape: "noise", release: 0.09, noise: 2, filter: -1700 },
  [Sound.Earth]: { loudness: 0.8, frequency: 90, shape: "noise", release: 0.12, noise: 5, filter: -800 },
  [Sound.Wood]: { loudness: 0.8, frequency: 210, shape: "triangle", release: 0.07, slide: -6, noise: 0.4 },
  [Sound.Leaves]: {
    loudness: 0.35,
    frequency: 500,
    shape: "noise",
    attack: 0.01,
    release: 0.14,
    noise: 9,
    filter: 1800,
  },
  [Sound.Cloth]: {
    loudness: 0.7,
    frequency: 70,
    shape: "noise",
    attack: 0.015,
    release: 0.1,
    noise: 3,
    filter: -420,
  },
  [Sound.Glass]: {
    loudness: 0.4,
    frequency: 1500,
    shape: "triangle",
    release: 0.16,
    jump: 620,
    jumpAfter: 0.03,
    noise: 0.2,
  },
  [Sound.Water]: { loudness: 0.5, frequency: 260, release: 0.15, slide: 9, noise: 0.3 },
};
const hinge: Tone = {
  loudness: 0.4,
  frequency: 140,
  shape: "saw",
  sustain: 0.06,
  release: 0.08,
  slide: 3,
  filter: -900,
};
const loudness = {
  [EffectKind.Broke]: 1,
  [EffectKind.Placed]: 0.75,
  [EffectKind.Used]: 1,
  [EffectKind.Stepped]: 0.22,
};
const earshot = 32;

export function playSounds({ effects, eye, yaw, underWater }: Frame, before: Frame | undefined): void {
  // The two halves of a door are one sound.
  const heard = new Set<Tone>();
  for (const { kind, sound, at } of effects) {
    const tone = kind === EffectKind.Used ? hinge : byMaterial[sound];
    const [x, y, z] = [at.x - eye.x, at.y - eye.y, at.z - eye.z];
    const toTheRight = z * Math.sin(yaw) - x * Math.cos(yaw);
    if (!heard.has(tone))
      play(tone, loudness[kind] * (1 - Math.hypot(x, y, z) / earshot), clamp(toTheRight / 8, -0.8, 0.8));
    heard.add(tone);
  }
  if (before && underWater !== before.underWater) play(byMaterial[Sound.Water]);
}
