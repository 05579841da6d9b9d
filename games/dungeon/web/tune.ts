import type { Tune } from "#web/engine/music";

/** Drips and a drone in E Phrygian. */
export const tune: Tune = {
  beatsPerMinute: 58,
  tonic: 164.81,
  scale: [0, 1, 3, 5, 7, 8, 10],
  parts: [
    {
      instrument: "pad",
      octave: -1,
      loudness: 0.22,
      beatsPerStep: 8,
      steps: "0+4 0+4 1+5 0+4 | -2+2 -1+3 1+5 0+4",
    },
    {
      instrument: "pluck",
      octave: 0,
      loudness: 0.3,
      beatsPerStep: 1,
      steps: `
        0 . 4 . 7 . 4 . | 0 . 4 . 9 8 7 . | 1 . 5 . 8 . 5 . | 0 . 4 . 7 . . .
        -2 . 2 . 5 . 2 . | -1 . 3 . 6 . 3 . | 1 . 5 . 8 7 5 . | 4 . 1 . 0 . . .`,
    },
    {
      instrument: "bell",
      octave: 2,
      loudness: 0.14,
      beatsPerStep: 1.5,
      steps: ". . . . . 4 . . . . . . . 0 . . . . . . . . 2 . . . . . . . . . . . . -1 .",
    },
  ],
};
