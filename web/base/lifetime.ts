// Ties a game's listeners and frame loop to the time for which its screen is mounted.

import { useEffect, useState } from "preact/hooks";

const longestFrameSeconds = 0.1;

export class Lifetime {
  constructor(
    readonly signal: AbortSignal,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** If it has ended already, this runs at once. */
  atEnd(release: () => void): void {
    if (this.signal.aborted) release();
    else this.signal.addEventListener("abort", release);
  }

  /** Wraps `work` so that an exception ends the match, and so that it does nothing after the end. */
  guard<Values extends unknown[]>(work: (...values: Values) => void): (...values: Values) => void {
    return (...values) => {
      try {
        if (!this.signal.aborted) work(...values);
      } catch (error) {
        this.onFailure(error);
      }
    };
  }

  /** `seconds` is the time since the last frame, short enough to animate by. */
  eachFrame(draw: (now: number, seconds: number) => void): void {
    let before = 0;
    const frame = this.guard((now: number) => {
      draw(now, Math.min((now - before) / 1000, longestFrameSeconds));
      before = now;
      requestAnimationFrame(frame);
    });
    requestAnimationFrame(frame);
  }
}

/** Starts something once the component is on the page, and gives it back when it is ready. */
export function useLifetime<T>(
  start: (lifetime: Lifetime) => Promise<T>,
  onFailure: (error: unknown) => void,
): T | undefined {
  const [started, setStarted] = useState<T>();
  useEffect(() => {
    const ending = new AbortController();
    start(new Lifetime(ending.signal, onFailure)).then(setStarted, onFailure);
    return () => ending.abort();
  }, []);
  return started;
}
