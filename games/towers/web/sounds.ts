import { EventKind, Result } from "#generated/towers_generated";
import { play, type Tone } from "#web/engine/audio";
import { baseOf, lookOf, toneOfKind } from "#web/engine/looks";
import type { Event, Frame, MatchInfo } from "./client";

const fanfare = { shape: "triangle", sustain: 0.5, release: 0.5, jumpAfter: 0.14, repeat: 0.14 } as const;

export const tones = {
  pick: { loudness: 0.35, frequency: 660, release: 0.05, jump: 220, jumpAfter: 0.02 },
  refused: { loudness: 0.5, frequency: 150, shape: "saw", sustain: 0.06, release: 0.08, filter: -700 },
  won: { ...fanfare, loudness: 0.8, frequency: 392, jump: 131 },
  lost: { ...fanfare, loudness: 0.8, frequency: 330, jump: -45 },
} satisfies Record<string, Tone>;

const coins: Tone = {
  loudness: 0.5,
  frequency: 1320,
  sustain: 0.04,
  release: 0.18,
  jump: 440,
  jumpAfter: 0.05,
};

const blast: Tone = {
  loudness: 1,
  frequency: 70,
  sustain: 0.1,
  release: 0.6,
  slide: -1,
  noise: 1.6,
  filter: -800,
};
const crackle: Tone = { loudness: 0.2, frequency: 1100, shape: "saw", release: 0.1, slide: -12, noise: 2 };
const bugle: Tone = {
  ...fanfare,
  loudness: 0.45,
  frequency: 392,
  sustain: 0.22,
  release: 0.15,
  jump: 131,
  jumpAfter: 0.09,
  repeat: 0.09,
};

/** By a tower's id, or by a branch's. */
const shots: Record<string, Tone> = {
  archer: { loudness: 0.18, frequency: 900, shape: "triangle", release: 0.05, slide: -22, noise: 0.2 },
  cannon: { loudness: 0.6, frequency: 110, release: 0.2, slide: -2, noise: 0.9, filter: -700 },
  mortar: { loudness: 0.5, frequency: 170, release: 0.14, slide: 5, noise: 0.3, filter: -600 },
  frost: { loudness: 0.14, frequency: 1900, release: 0.14, slide: 6 },
  ballista: { loudness: 0.4, frequency: 210, shape: "saw", release: 0.13, slide: -4, filter: -1100 },
  flak: { loudness: 0.4, frequency: 240, release: 0.09, slide: -5, noise: 1.2, filter: -1400 },
  firepot: { loudness: 0.4, frequency: 140, attack: 0.04, release: 0.25, slide: 3, noise: 3, filter: -1200 },
  quake: { loudness: 0.7, frequency: 65, sustain: 0.05, release: 0.3, noise: 0.6, filter: -400 },
  storm: crackle,
};

const powers: Record<string, Tone> = {
  meteor: blast,
  keg: blast,
  warden: { loudness: 0.9, frequency: 95, release: 0.4, slide: -2, noise: 0.5, filter: -700 },
  huntress: {
    loudness: 0.35,
    frequency: 1100,
    shape: "triangle",
    sustain: 0.35,
    release: 0.1,
    slide: -25,
    repeat: 0.06,
    noise: 0.3,
  },
  sorcerer: {
    loudness: 0.35,
    frequency: 1500,
    sustain: 0.15,
    release: 0.45,
    jump: 260,
    jumpAfter: 0.05,
    repeat: 0.05,
  },
  tinker: {
    loudness: 0.35,
    frequency: 520,
    shape: "tan",
    sustain: 0.2,
    release: 0.05,
    slide: -14,
    repeat: 0.07,
  },
  geyser: {
    loudness: 0.5,
    frequency: 300,
    attack: 0.06,
    sustain: 0.2,
    release: 0.4,
    slide: 4,
    noise: 6,
    filter: -2200,
  },
  totem: {
    loudness: 0.7,
    frequency: 196,
    shape: "triangle",
    sustain: 0.2,
    release: 0.7,
    jump: -49,
    jumpAfter: 0.12,
  },
};

const eventTones: Partial<Record<EventKind, Tone>> = {
  [EventKind.Built]: { loudness: 0.8, frequency: 160, sustain: 0.03, release: 0.14, slide: -3, noise: 0.4 },
  [EventKind.Upgraded]: {
    loudness: 0.5,
    frequency: 523,
    sustain: 0.16,
    release: 0.2,
    jump: 170,
    jumpAfter: 0.06,
    repeat: 0.06,
  },
  [EventKind.Sold]: coins,
  [EventKind.Called]: coins,
  [EventKind.Paid]: { ...coins, loudness: 0.05 },
  [EventKind.Wave]: {
    loudness: 0.55,
    frequency: 147,
    shape: "saw",
    attack: 0.08,
    sustain: 0.5,
    release: 0.35,
    jump: 73,
    jumpAfter: 0.25,
    filter: -900,
  },
  [EventKind.Hit]: { loudness: 0.2, frequency: 260, release: 0.05, slide: -8, noise: 0.4 },
  [EventKind.Killed]: { loudness: 0.35, frequency: 420, shape: "triangle", release: 0.13, slide: -9 },
  [EventKind.Breach]: {
    loudness: 1.1,
    frequency: 80,
    sustain: 0.08,
    release: 0.45,
    noise: 1.4,
    filter: -600,
  },
  [EventKind.Healed]: { loudness: 0.12, frequency: 880, attack: 0.04, release: 0.2, slide: 3 },
  [EventKind.Arc]: { ...crackle, loudness: 0.1, frequency: 1500, release: 0.05 },
  [EventKind.Struck]: {
    loudness: 0.13,
    frequency: 1250,
    shape: "triangle",
    release: 0.06,
    slide: -3,
    noise: 0.6,
  },
  [EventKind.Fell]: {
    loudness: 0.35,
    frequency: 240,
    shape: "triangle",
    sustain: 0.05,
    release: 0.25,
    slide: -3,
  },
  [EventKind.Levelled]: { ...bugle, frequency: 659, sustain: 0.3, release: 0.3, jump: 165 },
  [EventKind.Cast]: bugle,
  [EventKind.Pinged]: { loudness: 0.4, frequency: 1175, release: 0.35, jump: 393, jumpAfter: 0.08 },
  [EventKind.Gave]: { ...coins, sustain: 0.16, repeat: 0.07 },
  [EventKind.Sent]: { loudness: 0.35, frequency: 220, shape: "saw", release: 0.2, slide: 8, filter: -1200 },
  [EventKind.Incoming]: {
    loudness: 0.4,
    frequency: 311,
    shape: "saw",
    sustain: 0.18,
    release: 0.15,
    jump: -91,
    jumpAfter: 0.1,
    filter: -1000,
  },
  [EventKind.Silenced]: {
    loudness: 0.35,
    frequency: 620,
    attack: 0.03,
    sustain: 0.08,
    release: 0.3,
    slide: -5,
  },
  [EventKind.Shattered]: {
    loudness: 0.25,
    frequency: 2300,
    shape: "triangle",
    release: 0.18,
    noise: 1.5,
    filter: 1200,
  },
  [EventKind.Exploded]: { ...blast, loudness: 0.7, frequency: 95, release: 0.35 },
  [EventKind.Stolen]: { ...coins, sustain: 0.16, jump: -220, repeat: 0.06 },
};

function toneOf({ kind, subject, other }: Event, matchInfo: MatchInfo): Tone | undefined {
  if (kind === EventKind.Cast) return powers[matchInfo.powers[subject]?.id ?? ""] ?? eventTones[kind];
  if (kind !== EventKind.Shot) return eventTones[kind];
  const { id, levels } = matchInfo.towers[subject] ?? {};
  // A pack's tower has one sound, whatever its branch.
  const ofBranch = lookOf("towers", id) ? undefined : shots[levels?.[other]?.branch ?? ""];
  return ofBranch ?? toneOfKind("towers", id, shots[baseOf("towers", id)]);
}

/** A hundred towers must not be a hundred times as loud as one. */
const shortestRepeatMs = 70;

export class Sounds {
  private readonly playedAt = new Map<Tone, number>();
  private result: Result | undefined;

  follow({ events, status }: Frame, matchInfo: MatchInfo): void {
    const now = performance.now();
    for (const event of events) {
      const tone = toneOf(event, matchInfo);
      if (!tone || now - (this.playedAt.get(tone) ?? 0) < shortestRepeatMs) continue;
      this.playedAt.set(tone, now);
      play(tone);
    }
    // The result is that of the board that is shown, and a rival's is not the viewer's to hear.
    if (status.sides.length > 0 && status.shownSide !== matchInfo.side) return;
    if (this.result === Result.Open && status.result !== Result.Open)
      play(status.result === Result.Won ? tones.won : tones.lost);
    this.result = status.result;
  }
}
