import { play, type Tone } from "#web/engine/audio";
import { actorOf, EventKind, sameCell, type View } from "./wire";

const arpeggio = (frequency: number, jump: number, sustain: number): Tone => ({
  loudness: 0.5,
  frequency,
  shape: "triangle",
  sustain,
  release: 0.25,
  jump,
  jumpAfter: 0.08,
  repeat: 0.08,
});
const refusal: Tone = { loudness: 0.35, frequency: 150, shape: "triangle", release: 0.1 };
const step: Tone = { loudness: 0.16, frequency: 110, release: 0.04, noise: 1.5, filter: -700 };
const won = arpeggio(392, 98, 0.7);
const died: Tone = {
  loudness: 0.8,
  frequency: 220,
  shape: "saw",
  sustain: 0.3,
  release: 0.9,
  slide: -0.5,
  filter: -600,
};

const blast: Tone = { loudness: 0.6, frequency: 90, shape: "noise", release: 0.3, filter: -900 };
const hurt: Tone = { loudness: 0.8, frequency: 120, shape: "saw", release: 0.16, slide: -2, filter: -700 };
const click: Tone = {
  loudness: 0.4,
  frequency: 700,
  shape: "triangle",
  release: 0.05,
  jump: -250,
  jumpAfter: 0.03,
};
const coin: Tone = { loudness: 0.3, frequency: 1320, release: 0.16, jump: 440, jumpAfter: 0.06 };
const fall: Tone = { loudness: 0.45, frequency: 600, sustain: 0.15, release: 0.35, slide: -2 };
const roar: Tone = {
  loudness: 0.7,
  frequency: 85,
  shape: "saw",
  sustain: 0.25,
  release: 0.3,
  noise: 1,
  filter: -800,
};
const blessing = arpeggio(587, 147, 0.24);

const refusals = [
  EventKind.NoMana,
  EventKind.NoWay,
  EventKind.PackFull,
  EventKind.WrongSlot,
  EventKind.Locked,
  EventKind.Barred,
  EventKind.Brink,
  EventKind.Rooted,
  EventKind.Bound,
  EventKind.TooPoor,
  EventKind.Spent,
  EventKind.TooFar,
  EventKind.Gather,
];

const tones: Partial<Record<EventKind, Tone>> = {
  [EventKind.Swung]: {
    loudness: 0.3,
    frequency: 500,
    shape: "noise",
    attack: 0.02,
    release: 0.08,
    slide: -6,
    filter: 900,
  },
  [EventKind.Cast]: {
    loudness: 0.5,
    frequency: 260,
    shape: "saw",
    attack: 0.03,
    release: 0.25,
    slide: 9,
    noise: 0.4,
    filter: -1800,
  },
  [EventKind.Dealt]: { loudness: 0.55, frequency: 210, release: 0.08, slide: -8, noise: 0.6 },
  [EventKind.Killed]: {
    loudness: 0.5,
    frequency: 300,
    shape: "triangle",
    release: 0.25,
    slide: -4,
    noise: 0.3,
  },
  [EventKind.Hurt]: hurt,
  [EventKind.Noticed]: {
    loudness: 0.25,
    frequency: 620,
    shape: "triangle",
    release: 0.08,
    jump: 200,
    jumpAfter: 0.04,
  },
  [EventKind.Split]: { loudness: 0.45, frequency: 180, release: 0.14, slide: 14 },
  [EventKind.Broke]: { loudness: 0.5, frequency: 160, shape: "noise", release: 0.16, filter: -1500 },
  [EventKind.Took]: { loudness: 0.35, frequency: 880, release: 0.1, jump: 440, jumpAfter: 0.05 },
  [EventKind.Equipped]: { loudness: 0.35, frequency: 1400, shape: "triangle", release: 0.1, noise: 0.2 },
  [EventKind.Ate]: { loudness: 0.4, frequency: 300, sustain: 0.12, release: 0.06, slide: 10, repeat: 0.06 },
  [EventKind.Opened]: arpeggio(523, 130, 0.16),
  [EventKind.Levelled]: arpeggio(440, 150, 0.32),
  [EventKind.Descended]: arpeggio(392, -50, 0.3),
  [EventKind.Unsealed]: {
    loudness: 0.8,
    frequency: 70,
    shape: "saw",
    attack: 0.1,
    sustain: 0.4,
    release: 0.5,
    noise: 2,
    filter: -400,
  },
  [EventKind.Suffered]: hurt,
  [EventKind.Blast]: blast,
  [EventKind.Slammed]: blast,
  [EventKind.Shocked]: { loudness: 0.4, frequency: 900, shape: "saw", release: 0.15, noise: 3 },
  [EventKind.Triggered]: click,
  [EventKind.Unbarred]: click,
  [EventKind.Unlocked]: click,
  [EventKind.Pulled]: click,
  [EventKind.Gold]: coin,
  [EventKind.Key]: coin,
  [EventKind.Bought]: coin,
  [EventKind.Gave]: coin,
  [EventKind.Robbed]: coin,
  [EventKind.Fell]: fall,
  [EventKind.Plunged]: fall,
  [EventKind.Downed]: fall,
  [EventKind.Enraged]: roar,
  [EventKind.Shouted]: roar,
  [EventKind.Cursed]: roar,
  [EventKind.Found]: blessing,
  [EventKind.Identified]: blessing,
  [EventKind.Enchanted]: blessing,
  [EventKind.Uncursed]: blessing,
  [EventKind.Prayed]: blessing,
  [EventKind.Learnt]: blessing,
  [EventKind.Survived]: blessing,
  [EventKind.Revived]: blessing,
};

export function playSounds(view: View, before: View): void {
  const heard = view.events.flatMap(({ kind }, i) =>
    refusals.includes(kind) && actorOf(view, i) === view.hero.number ? refusal : (tones[kind] ?? []),
  );
  for (const tone of new Set(heard)) play(tone);
  if (!sameCell(view.hero, before.hero)) play(step);
  if (view.ending && !before.ending) play(view.ending.won ? won : died);
}
