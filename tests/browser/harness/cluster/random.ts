import { createHash } from "node:crypto";

/** The same numbers for the same seed. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  /** Each user has a stream of its own, so that the order in which they run changes nobody's numbers. */
  stream(name: string): Random {
    return new Random(`${this.seed}/${name}`);
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    const digest = createHash("sha256")
      .update(`${this.seed}#${this.drawn++}`)
      .digest();
    return low + (digest.readUInt32LE() % (high - low + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }
}
