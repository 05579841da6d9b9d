import type { Tune } from "#web/engine/music";

/** A brisk pentatonic air, for flute over a plucked zither. */
export const tune: Tune = {
  beatsPerMinute: 108,
  tonic: 196,
  scale: [0, 2, 4, 7, 9],
  parts: [
    {
      instrument: "flute",
      octave: 1,
      loudness: 0.34,
      beatsPerStep: 0.5,
      steps: `
        3 - 3 4 5 - 4 3 | 2 - 3 2 1 - - . | 2 - 2 3 4 - 3 2 | 1 2 1 -1 0 - - .
        5 - 5 6 7 - 6 5 | 4 - 5 4 3 - - . | 2 3 4 5 3 - 2 1 | 2 1 -1 -2 0 - - .
        . . . . . . . . | . . . . . . . . | . . . . . . . . | . . . . . . . .
        -1 - 0 1 2 - - 3 | 2 1 0 1 -1 - - . | -1 0 1 2 3 - 4 3 | 2 - 1 - 0 - - .`,
    },
    {
      instrument: "pluck",
      octave: 0,
      loudness: 0.26,
      beatsPerStep: 0.5,
      steps: "0 3 5 3 7 5 3 5 | -1 2 4 2 6 4 2 4 | -1 2 4 2 5 4 2 4 | -2 1 3 1 0 3 5 3",
    },
    { instrument: "bass", octave: -1, loudness: 0.6, beatsPerStep: 2, steps: "0 -2 | -1 1 | -1 2 | -2 0" },
  ],
};
