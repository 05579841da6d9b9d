import { EventKind, Result } from "#generated/towers_generated";
import { play, type Tone } from "#web/engine/audio";
import { baseOf, toneOfKind } from "#web/engine/looks";
import type { Frame, MatchInfo } from "./client";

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

const shots: Record<string, Tone> = {
  archer: { loudness: 0.18, frequency: 900, shape: "triangle", release: 0.05, slide: -22, noise: 0.2 },
  cannon: { loudness: 0.6, frequency: 110, release: 0.2, slide: -2, noise: 0.9, filter: -700 },
  mortar: { loudness: 0.5, frequency: 170, release: 0.14, slide: 5, noise: 0.3, filter: -600 },
  frost: { loudness: 0.14, frequency: 1900, release: 0.14, slide: 6 },
  ballista: { loudness: 0.4, frequency: 210, shape: "saw", release: 0.13, slide: -4, filter: -1100 },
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
};

const shotOf = (id?: string): Tone | undefined => toneOfKind("towers", id, shots[baseOf("towers", id)]);

/** A hundred towers must not be a hundred times as loud as one. */
const shortestRepeatMs = 70;

export class Sounds {
  private readonly playedAt = new Map<Tone, number>();
  private result: Result | undefined;

  follow({ events, status }: Frame, { towers }: MatchInfo): void {
    const now = performance.now();
    for (const { kind, subject } of events) {
      const tone = kind === EventKind.Shot ? shotOf(towers[subject]?.id) : eventTones[kind];
      if (!tone || now - (this.playedAt.get(tone) ?? 0) < shortestRepeatMs) continue;
      this.playedAt.set(tone, now);
      play(tone);
    }
    if (this.result === Result.Open && status.result !== Result.Open)
      play(status.result === Result.Won ? tones.won : tones.lost);
    this.result = status.result;
  }
}
