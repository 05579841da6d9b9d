import type { Tune } from "#web/engine/music";

/** A slow pulse in D minor, sparse enough that a far shot is heard over it. */
export const tune: Tune = {
  beatsPerMinute: 84,
  tonic: 146.83,
  scale: [0, 2, 3, 5, 7, 8, 10],
  parts: [
    {
      instrument: "pad",
      octave: 0,
      loudness: 0.16,
      beatsPerStep: 8,
      steps: "0+4+9 0+4+9 -2+2+7 -1+3+8 | 0+4+9 -4+0+5 -2+2+7 -3+1+6",
    },
    {
      instrument: "bass",
      octave: -1,
      loudness: 0.75,
      beatsPerStep: 1,
      steps: `
        0 . . 0 . . 0 . | 0 . . 0 . . 4 . | -2 . . -2 . . -2 . | -1 . . -1 . . 1 .
        0 . . 0 . . 0 . | 3 . . 3 . . 0 . | -2 . . -2 . . 2 . | -3 . . -3 . . -1 .`,
    },
    {
      instrument: "bell",
      octave: 1,
      loudness: 0.3,
      beatsPerStep: 2,
      steps: `
        . . . . | . . 4 2 | 0 . . . | . . 1 . | . . . . | . 3 5 4 | 2 . . . | 1 . . .
        . . . . | . . . . | . . . . | . . . . | 7 . 6 4 | 5 . 3 . | 4 . 2 0 | 1 . . .`,
    },
  ],
};
