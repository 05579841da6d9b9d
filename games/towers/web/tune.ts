import type { Tune } from "#web/engine/music";

/** A village march in C. */
export const tune: Tune = {
  beatsPerMinute: 104,
  tonic: 261.63,
  scale: [0, 2, 4, 5, 7, 9, 11],
  parts: [
    {
      instrument: "flute",
      octave: 0,
      loudness: 0.34,
      beatsPerStep: 0.5,
      steps: `
        4 - 2 4 7 - 4 - | 5 - 3 5 7 - - . | 4 - 2 0 2 3 4 - | 3 2 1 0 1 - - .
        4 - 2 4 7 - 9 - | 10 - 9 7 5 - - . | 4 5 4 2 3 - 1 - | 2 - 0 - 0 - - .
        . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . .
        2 3 4 - 2 3 4 - | 5 7 5 - 3 - - . | 4 7 4 2 1 2 3 1 | 0 - 2 - 0 - - .`,
    },
    {
      instrument: "pluck",
      octave: -1,
      loudness: 0.2,
      beatsPerStep: 1,
      steps: `
        . 2+4 . 2+4 | . 3+5 . 3+5 | . 2+4 . 2+4 | . 1+4 . 1+4
        . 2+4 . 2+4 | . 3+5 . 3+5 | . 2+4 . 1+4 | . 2+4 . 2+4`,
    },
    {
      instrument: "bass",
      octave: -2,
      loudness: 0.65,
      beatsPerStep: 2,
      steps: "0 4 | 3 7 | 0 4 | 4 1 | 0 4 | 3 7 | 4 4 | 0 4",
    },
  ],
};
