import { EventKind } from "#generated/calabash_generated";
import { play, type Tone } from "#web/engine/audio";
import { toneOfKind } from "#web/engine/looks";
import type { Event, Frame } from "./client";
import { hasBegun, type Roster } from "./roster";
import { type Element, lookOf } from "./scene/looks";

const fanfare = { loudness: 0.8, shape: "triangle", sustain: 0.5 } as const;

const tones = {
  shot: { loudness: 0.4, frequency: 620, shape: "triangle", release: 0.07, slide: -14 },
  hit: { loudness: 0.5, frequency: 240, release: 0.07, slide: -8, noise: 0.3 },
  hurt: { loudness: 0.9, frequency: 140, shape: "saw", release: 0.15, slide: -2, filter: -800 },
  blocked: { loudness: 0.5, frequency: 1700, shape: "triangle", release: 0.14 },
  cast: { loudness: 0.4, frequency: 330, shape: "triangle", attack: 0.04, release: 0.16, slide: 12 },
  levelled: {
    loudness: 0.6,
    frequency: 523,
    sustain: 0.18,
    release: 0.2,
    jump: 170,
    jumpAfter: 0.07,
    repeat: 0.07,
  },
  fell: { loudness: 0.9, frequency: 330, shape: "triangle", sustain: 0.08, release: 0.35, slide: -3 },
  switched: { loudness: 0.35, frequency: 740, release: 0.06, jump: 240, jumpAfter: 0.03 },
  dodged: {
    loudness: 0.4,
    frequency: 500,
    shape: "noise",
    attack: 0.03,
    release: 0.14,
    noise: 5,
    filter: -2200,
  },
  combo: {
    loudness: 0.8,
    frequency: 590,
    shape: "triangle",
    sustain: 0.1,
    release: 0.25,
    jump: 300,
    jumpAfter: 0.06,
  },
  broke: { loudness: 0.6, frequency: 170, release: 0.12, noise: 3 },
  count: { loudness: 0.6, frequency: 440, shape: "triangle", sustain: 0.05, release: 0.1 },
  gong: { loudness: 1.1, frequency: 196, shape: "triangle", sustain: 0.1, release: 0.9, noise: 0.1 },
  won: { ...fanfare, frequency: 392, release: 0.5, jump: 131, jumpAfter: 0.15, repeat: 0.15 },
  lost: { ...fanfare, frequency: 330, release: 0.6, jump: -45, jumpAfter: 0.22, repeat: 0.22 },
} satisfies Record<string, Tone>;

const elements: Record<Element, Tone> = {
  earth: {
    loudness: 1.2,
    frequency: 80,
    shape: "noise",
    sustain: 0.06,
    release: 0.35,
    noise: 2,
    filter: -700,
  },
  fire: {
    loudness: 0.8,
    frequency: 190,
    shape: "noise",
    attack: 0.04,
    sustain: 0.15,
    release: 0.3,
    noise: 6,
    filter: -1800,
  },
  water: {
    loudness: 0.7,
    frequency: 420,
    shape: "noise",
    attack: 0.1,
    sustain: 0.1,
    release: 0.35,
    noise: 9,
    filter: -1200,
  },
  ice: { loudness: 0.45, frequency: 1900, release: 0.3, jump: 380, jumpAfter: 0.05, repeat: 0.09 },
  blade: { loudness: 0.7, frequency: 1300, shape: "saw", release: 0.13, slide: -25, noise: 0.4 },
  magic: { loudness: 0.5, frequency: 300, attack: 0.05, sustain: 0.12, release: 0.2, slide: 9 },
  blessing: {
    loudness: 0.4,
    frequency: 660,
    attack: 0.03,
    sustain: 0.1,
    release: 0.3,
    jump: 220,
    jumpAfter: 0.09,
  },
};

/** The gain for events that do not involve the controlled unit. */
const background = 0.3;

function soundOf(event: Event, steered: number | undefined, roster: Roster): [Tone, number] | undefined {
  const gain = event.unit === steered || event.by === steered ? 1 : background;
  switch (event.kind) {
    case EventKind.Shot:
      return [tones.shot, event.by === steered ? 1 : background / 2];
    case EventKind.Hit:
      return [event.unit === steered ? tones.hurt : tones.hit, gain];
    case EventKind.Blocked:
      return [tones.blocked, gain];
    case EventKind.Cast:
      return [tones.cast, gain];
    case EventKind.Struck: {
      const skill = roster.skillOf(event);
      const usual = elements[lookOf(skill).element];
      return [toneOfKind("skills", skill?.id, usual) ?? usual, Math.sqrt(gain)];
    }
    case EventKind.Dodged:
      return [tones.dodged, gain];
    case EventKind.Combo:
      return [tones.combo, Math.sqrt(gain)];
    case EventKind.Broke:
      return [tones.broke, gain];
    case EventKind.Enraged:
      return [tones.gong, 1];
    case EventKind.Ate:
    case EventKind.Levelled:
      return [tones.levelled, gain];
    case EventKind.Fell:
      return [tones.fell, 1];
    default:
      return undefined;
  }
}

export function playSounds(frame: Frame, before: Frame | undefined, roster: Roster): void {
  if (!before || !hasBegun(frame)) return;
  const steered = frame.camps[frame.side]?.steered;
  // Each sound plays once a frame, at its loudest, however fast a replay runs.
  const due = new Map<Tone, { gain: number; pan: number }>();
  for (const event of frame.events) {
    const [tone, gain = 0] = soundOf(event, steered, roster) ?? [];
    const pan = (frame.figures[event.unit]?.at.x ?? 0) / roster.matchInfo.columns - 0.5;
    if (tone && gain > (due.get(tone)?.gain ?? 0)) due.set(tone, { gain, pan });
  }
  for (const [tone, { gain, pan }] of due) play(tone, gain, pan);

  const second = Math.floor(frame.seconds);
  if (second <= 0 && second !== Math.floor(before.seconds)) play(second < 0 ? tones.count : tones.gong);
  if (steered !== before.camps[frame.side]?.steered) play(tones.switched);
  if (frame.winner !== before.winner) play(frame.side === 1 - frame.winner ? tones.lost : tones.won);
}
