import type { Tone } from "#web/engine/audio";

/** Makes tones of one wave shape, from a loudness, a frequency in Hz, and an envelope and effects. */
const wave =
  (shape: Tone["shape"]) =>
  (loudness: number, frequency: number, rest: Omit<Tone, "loudness" | "frequency">): Tone => ({
    shape,
    loudness,
    frequency,
    ...rest,
  });
const [sine, triangle, saw, noise] = [wave("sine"), wave("triangle"), wave("saw"), wave("noise")];

export const shots: Record<string, Tone> = {
  fists: noise(0.35, 500, { attack: 0.03, release: 0.07, slide: -4, filter: -900 }),
  pistol: noise(1, 420, { sustain: 0.01, release: 0.11, slide: -9, noise: 0.6, filter: -2600 }),
  shotgun: noise(1.6, 150, { sustain: 0.04, release: 0.3, slide: -2, noise: 1.4, filter: -1500 }),
  smg: noise(0.75, 560, { release: 0.07, slide: -12, noise: 0.5, filter: -3200 }),
  rifle: noise(1.1, 300, { sustain: 0.015, release: 0.17, slide: -6, noise: 0.9, filter: -2400 }),
  machete: noise(0.4, 1300, { attack: 0.05, release: 0.1, slide: -9, filter: 1200 }),
  sniper: noise(1.5, 720, { sustain: 0.02, release: 0.5, slide: -5, noise: 0.9, filter: -2200 }),
  revolver: noise(1.35, 330, { sustain: 0.02, release: 0.24, slide: -7, noise: 0.7, filter: -2300 }),
  machine_pistol: noise(0.6, 760, { release: 0.05, slide: -14, noise: 0.4, filter: -3800 }),
  sawed_off: noise(1.7, 115, { sustain: 0.03, release: 0.22, slide: -2, noise: 1.8, filter: -1300 }),
  hunting_rifle: noise(1.3, 600, { sustain: 0.015, release: 0.4, slide: -6, noise: 0.7, filter: -1900 }),
  dual_pistols: noise(0.9, 470, { sustain: 0.01, release: 0.09, slide: -10, noise: 0.6, filter: -2800 }),
  burst_smg: noise(0.7, 640, { release: 0.05, slide: -11, noise: 0.6, filter: -2900 }),
  burst_rifle: noise(1, 370, { release: 0.1, slide: -8, noise: 0.8, filter: -2700 }),
  pump_shotgun: noise(1.5, 185, { sustain: 0.03, release: 0.26, slide: -3, noise: 1.3, filter: -1700 }),
  marksman: noise(1.25, 520, { sustain: 0.015, release: 0.28, slide: -6, noise: 0.8, filter: -2500 }),
  crossbow: triangle(0.55, 190, { release: 0.14, slide: -5, noise: 0.2 }),
  auto_shotgun: noise(1.3, 170, { sustain: 0.02, release: 0.17, slide: -3, noise: 1.2, filter: -1600 }),
  machine_gun: noise(1.1, 215, { sustain: 0.015, release: 0.12, slide: -5, noise: 1, filter: -2000 }),
  dual_revolvers: noise(1.25, 350, { sustain: 0.02, release: 0.2, slide: -7, noise: 0.7, filter: -2400 }),
  pulse_rifle: saw(0.5, 1100, { release: 0.07, slide: -16, filter: -3600 }),
  flamethrower: noise(0.35, 260, { attack: 0.02, sustain: 0.04, release: 0.08, noise: 4, filter: -900 }),
  grenade_launcher: sine(1.2, 150, { sustain: 0.02, release: 0.14, slide: -4, noise: 0.3 }),
  minigun: noise(0.75, 260, { release: 0.05, slide: -8, noise: 0.9, filter: -2400 }),
  railgun: saw(1.1, 1500, { sustain: 0.03, release: 0.45, slide: -8, noise: 0.3, filter: -4200 }),
  rocket_launcher: noise(1.3, 210, {
    attack: 0.02,
    sustain: 0.2,
    release: 0.4,
    slide: 0.8,
    noise: 3,
    filter: -1400,
  }),
  heavy_sniper: noise(1.9, 430, { sustain: 0.04, release: 0.75, slide: -3, noise: 1.2, filter: -1700 }),
  knife: noise(0.3, 1900, { attack: 0.02, release: 0.06, slide: -11, filter: 1700 }),
  axe: noise(0.45, 800, { attack: 0.07, release: 0.13, slide: -6, filter: 700 }),
  spear: noise(0.4, 1000, { attack: 0.03, release: 0.12, slide: 5, filter: 900 }),
  sledgehammer: noise(0.55, 320, { attack: 0.12, release: 0.16, slide: -3, filter: -700 }),
  claws: saw(0.4, 120, { attack: 0.03, release: 0.16, slide: -1, noise: 1.5, filter: -900 }),
};
export const stone = noise(0.3, 1100, { release: 0.04, filter: 900 });
export const wood = triangle(0.6, 210, { release: 0.06, slide: -8, noise: 0.5 });
export const tones = {
  blast: noise(2, 70, { sustain: 0.1, release: 0.7, slide: -0.4, noise: 2.5, filter: -800 }),
  farShot: noise(0.5, 190, { release: 0.22, slide: -3, noise: 0.8, filter: -420 }),
  hiss: noise(0.3, 1900, { attack: 0.05, sustain: 0.4, release: 0.7, noise: 4, filter: 2200 }),
  door: triangle(0.55, 130, { sustain: 0.03, release: 0.12, jump: -40, jumpAfter: 0.06, noise: 0.3 }),
  plane: saw(0.45, 84, { attack: 0.9, sustain: 0.6, release: 1.2, slide: -0.02, filter: -360 }),
  armourBreak: triangle(0.8, 1900, { sustain: 0.04, release: 0.3, jump: -700, jumpAfter: 0.04, noise: 0.6 }),
  nearMiss: noise(0.45, 2600, { attack: 0.03, release: 0.11, slide: -22, noise: 0.15, filter: 1500 }),
  windUp: saw(0.3, 180, { attack: 0.1, sustain: 0.3, release: 0.15, slide: 3, filter: -1600 }),
  alarm: saw(0.4, 620, { sustain: 0.6, release: 0.1, jump: 210, jumpAfter: 0.3, filter: -1800 }),
  wind: noise(0.4, 500, { attack: 0.2, sustain: 0.5, release: 0.8, noise: 5, filter: -1100 }),
  flesh: sine(0.7, 160, { release: 0.09, slide: -6, noise: 0.3 }),
  hit: triangle(0.45, 950, { release: 0.05 }),
  headshot: sine(0.55, 1400, { release: 0.18, jump: 500, jumpAfter: 0.04 }),
  hurt: saw(0.9, 130, { release: 0.16, slide: -2, filter: -700 }),
  smash: noise(1.2, 110, { sustain: 0.06, release: 0.3, noise: 2, filter: -1100 }),
  death: triangle(0.7, 260, { sustain: 0.06, release: 0.3, slide: -1.2 }),
  kill: triangle(0.6, 660, { sustain: 0.1, release: 0.25, jump: 330, jumpAfter: 0.08 }),
  pickUp: triangle(0.45, 560, { sustain: 0.03, release: 0.08, jump: 280, jumpAfter: 0.04 }),
  click: noise(0.4, 800, { release: 0.035, filter: 500 }),
  loaded: noise(0.5, 420, { sustain: 0.05, release: 0.04, jump: 600, jumpAfter: 0.05, filter: 300 }),
  healed: sine(0.45, 520, {
    attack: 0.03,
    sustain: 0.14,
    release: 0.2,
    jump: 130,
    jumpAfter: 0.06,
    repeat: 0.07,
  }),
  storm: saw(0.7, 98, { attack: 0.3, sustain: 0.5, release: 0.8, filter: -400 }),
  ping: sine(0.4, 1180, { sustain: 0.02, release: 0.3 }),
  won: triangle(0.7, 392, { sustain: 0.5, release: 0.6, jump: 131, jumpAfter: 0.13, repeat: 0.14 }),
  lost: triangle(0.6, 330, { sustain: 0.4, release: 0.5, jump: -55, jumpAfter: 0.2, repeat: 0.21 }),
};

/** One beat of an engine, from idle to flat out. */
export const engine = [46, 58, 72, 88].map((frequency) =>
  saw(0.3, frequency, { attack: 0.02, sustain: 0.07, release: 0.06, filter: -420 }),
);
