import { EffectKind, Task } from "#generated/royale_generated";
import { play, type Tone } from "#shell/audio";
import { type Briefing, type Effect, type Frame, type Hud, obstacleId, weaponId } from "./core";

const shots: Record<string, Tone> = {
  fists: {
    loudness: 0.35,
    frequency: 500,
    shape: "noise",
    attack: 0.03,
    release: 0.07,
    slide: -4,
    filter: -900,
  },
  pistol: {
    loudness: 1,
    frequency: 420,
    shape: "noise",
    sustain: 0.01,
    release: 0.11,
    slide: -9,
    noise: 0.6,
    filter: -2600,
  },
  shotgun: {
    loudness: 1.6,
    frequency: 150,
    shape: "noise",
    sustain: 0.04,
    release: 0.3,
    slide: -2,
    noise: 1.4,
    filter: -1500,
  },
  sniper: {
    loudness: 1.5,
    frequency: 720,
    shape: "noise",
    sustain: 0.02,
    release: 0.5,
    slide: -5,
    noise: 0.9,
    filter: -2200,
  },
};
const stone: Tone = { loudness: 0.3, frequency: 1100, shape: "noise", release: 0.04, filter: 900 };
const wood: Tone = { loudness: 0.6, frequency: 210, shape: "triangle", release: 0.06, slide: -8, noise: 0.5 };
const tones = {
  flesh: { loudness: 0.7, frequency: 160, release: 0.09, slide: -6, noise: 0.3 },
  hit: { loudness: 0.45, frequency: 950, shape: "triangle", release: 0.05 },
  headshot: { loudness: 0.55, frequency: 1400, release: 0.18, jump: 500, jumpAfter: 0.04 },
  hurt: { loudness: 0.9, frequency: 130, shape: "saw", release: 0.16, slide: -2, filter: -700 },
  smash: {
    loudness: 1.2,
    frequency: 110,
    shape: "noise",
    sustain: 0.06,
    release: 0.3,
    noise: 2,
    filter: -1100,
  },
  death: { loudness: 0.7, frequency: 260, shape: "triangle", sustain: 0.06, release: 0.3, slide: -1.2 },
  kill: {
    loudness: 0.6,
    frequency: 660,
    shape: "triangle",
    sustain: 0.1,
    release: 0.25,
    jump: 330,
    jumpAfter: 0.08,
  },
  pickUp: {
    loudness: 0.45,
    frequency: 560,
    shape: "triangle",
    sustain: 0.03,
    release: 0.08,
    jump: 280,
    jumpAfter: 0.04,
  },
  click: { loudness: 0.4, frequency: 800, shape: "noise", release: 0.035, filter: 500 },
  loaded: {
    loudness: 0.5,
    frequency: 420,
    shape: "noise",
    sustain: 0.05,
    release: 0.04,
    jump: 600,
    jumpAfter: 0.05,
    filter: 300,
  },
  healed: {
    loudness: 0.45,
    frequency: 520,
    attack: 0.03,
    sustain: 0.14,
    release: 0.2,
    jump: 130,
    jumpAfter: 0.06,
    repeat: 0.07,
  },
  storm: {
    loudness: 0.7,
    frequency: 98,
    shape: "saw",
    attack: 0.3,
    sustain: 0.5,
    release: 0.8,
    filter: -400,
  },
  ping: { loudness: 0.4, frequency: 1180, sustain: 0.02, release: 0.3 },
  won: {
    loudness: 0.7,
    frequency: 392,
    shape: "triangle",
    sustain: 0.5,
    release: 0.6,
    jump: 131,
    jumpAfter: 0.13,
    repeat: 0.14,
  },
  lost: {
    loudness: 0.6,
    frequency: 330,
    shape: "triangle",
    sustain: 0.4,
    release: 0.5,
    jump: -55,
    jumpAfter: 0.2,
    repeat: 0.21,
  },
} satisfies Record<string, Tone>;

function toneOf(effect: Effect, briefing: Briefing): Tone | undefined {
  switch (effect.kind) {
    case EffectKind.Shot:
      return shots[weaponId(briefing, effect.detail)];
    case EffectKind.WallHit:
      return stone;
    case EffectKind.ObstacleHit:
      return obstacleId(briefing, effect.detail) === "rock" ? stone : wood;
    case EffectKind.Break:
      return tones.smash;
    case EffectKind.Death:
      return tones.death;
    default:
      return tones.flesh;
  }
}

/** Rises when something is picked up. */
const load = (hud: Hud): number => hud.carried.reduce((sum, count) => sum + count, 0);
const guns = (hud: Hud): string => hud.slots.map(({ weapon }) => weapon).join();
const pings = (hud: Hud): string[] => hud.mates.flatMap(({ ping }) => (ping ? [`${ping.x},${ping.y}`] : []));

function hearEffects(frame: Frame, briefing: Briefing): void {
  // Five pellets landing at once are one sound.
  const heard = new Set<Tone>();
  const once = (tone: Tone | undefined, gain?: number, pan?: number): void => {
    if (tone && !heard.has(tone)) play(tone, gain, pan);
    if (tone) heard.add(tone);
  };
  for (const effect of frame.effects) {
    const [x, y] = [(effect.x - frame.eye.x) / frame.view.x, (effect.y - frame.eye.y) / frame.view.x];
    once(toneOf(effect, briefing), 1 - 1.3 * Math.hypot(x, y), Math.max(-0.8, Math.min(0.8, 2 * x)));
    if (effect.damage > 0) once(effect.kind === EffectKind.HeadHit ? tones.headshot : tones.hit);
  }
}

function hearOwnState(now: Hud, before: Hud): void {
  if (now.health < before.health - 0.5 && now.life === before.life) play(tones.hurt);
  if (now.health > before.health + 0.5 && before.task === Task.Healing) play(tones.healed);
  if (load(now) > load(before) || guns(now) !== guns(before)) play(tones.pickUp);
  else if (now.held !== before.held || (now.task !== before.task && now.task !== Task.None))
    play(tones.click);
  else if (before.task === Task.Reloading && now.task === Task.None) play(tones.loaded);
}

export function playSounds(frame: Frame, before: Frame | undefined, briefing: Briefing): void {
  hearEffects(frame, briefing);
  if (before === undefined) return;
  if (!frame.hud.watching) hearOwnState(frame.hud, before.hud);
  if (frame.notices.some(({ byMe }) => byMe)) play(tones.kill);
  if (frame.zone.shrinking && !before.zone.shrinking) play(tones.storm);
  if (pings(frame.hud).some((ping) => !pings(before.hud).includes(ping))) play(tones.ping);
  const rank = frame.hud.result?.rank;
  if (rank && !before.hud.result?.rank) play(rank === 1 ? tones.won : tones.lost);
}
