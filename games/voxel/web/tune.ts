import type { Tune } from "#web/engine/music";

/** A drifting piece in F Lydian. The melody is 21 bars against 8 of harmony, so it seldom falls the same way twice. */
export const tune: Tune = {
  beatsPerMinute: 62,
  tonic: 174.61,
  scale: [0, 2, 4, 6, 7, 9, 11],
  parts: [
    { instrument: "pad", octave: -1, loudness: 0.17, beatsPerStep: 8, steps: "0+4+9 -2+2+7 1+5+10 -3+1+6" },
    {
      instrument: "bell",
      octave: 0,
      loudness: 0.3,
      beatsPerStep: 1,
      steps: "0 4 9 . . . . . | -2 2 7 . . . . . | 1 5 8 . . . . . | -3 1 6 . . . . .",
    },
    {
      instrument: "bell",
      octave: 1,
      loudness: 0.34,
      beatsPerStep: 1,
      steps: `
        . . . . | 4 . 2 . | 1 2 . . | . . . . | 5 . 4 2 | 4 . . . | . . . .
        . . . . | 8 . 7 5 | 4 . . 2 | 1 . . . | . . . . | 2 1 -1 . | -2 . . .
        . . . . | . . . . | 2 4 5 . | 8 . . 6 | 5 . 4 . | . . . . | . . . .`,
    },
  ],
};
