import { signal } from "@preact/signals";
import { ApiError, type ReplayIndex, replays } from "../../api/api";
import { clamp } from "../../base/clamp";
import type { ReplayMoment } from "../../engine/game";

export const speeds = [0.25, 0.5, 1, 2, 4, 8];
/** A page that was hidden goes on from where it was. */
const longestStepSeconds = 0.5;
const segmentsAhead = 2;
const retryMs = 1000;

/** A replay's clock. It fetches the segment that the moment is in, and a few after it. */
export class ReplayClock {
  readonly first: number;
  readonly last: number;
  readonly tick = signal(0);
  readonly playing = signal(true);
  readonly speed = signal(1);

  /** Undefined while one is on its way. */
  private readonly segments = new Map<number, Uint8Array | undefined>();
  private shown: ReplayMoment | undefined;
  private at = 0;
  private jumped = true;
  private advancedAt = 0;

  constructor(
    private readonly id: string,
    readonly index: ReplayIndex,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.first = index.segments[0]?.first ?? 0;
    this.last = index.segments.at(-1)?.last ?? 0;
    this.seek(this.first);
  }

  seek(wanted: number): void {
    const tick = clamp(wanted, this.first, this.last);
    this.at = this.index.segments.findIndex(({ last }) => tick <= last);
    this.tick.value = tick;
    this.jumped = true;
  }

  skip(seconds: number): void {
    this.seek(this.tick.peek() + seconds * this.index.ticks_per_second);
  }

  toggle(): void {
    if (!this.playing.peek() && this.tick.peek() >= this.last) this.seek(this.first);
    this.playing.value = !this.playing.peek();
  }

  advance(now: number): ReplayMoment | undefined {
    const passed = Math.min((now - this.advancedAt) / 1000, longestStepSeconds);
    this.advancedAt = now;
    // A frame ends exactly on a segment's last tick, so that nothing in it is missed.
    const before = this.tick.peek();
    if (!this.jumped && before < this.last && before === this.index.segments[this.at]?.last) ++this.at;
    this.fetchAround();
    const segment = this.segments.get(this.at);
    if (segment === undefined) return this.shown && { ...this.shown, jumped: false, seconds: 0 };

    const rate = this.index.ticks_per_second;
    const step = this.playing.peek() && !this.jumped ? passed * this.speed.peek() * rate : 0;
    const tick = Math.min(before + step, this.index.segments[this.at]?.last ?? before);
    this.shown = { segment, tick, jumped: this.jumped, seconds: (tick - before) / rate };
    this.jumped = false;
    this.tick.value = tick;
    if (tick >= this.last) this.playing.value = false;
    return this.shown;
  }

  private missed(number: number, error: unknown): void {
    if (error instanceof ApiError && error.reason === "unreachable")
      setTimeout(() => this.segments.delete(number), retryMs);
    else this.onFailure(error);
  }

  private fetchAround(): void {
    const end = Math.min(this.at + segmentsAhead, this.index.segments.length - 1);
    for (const [number, loaded] of this.segments)
      if (loaded && (number < this.at - 1 || number > end)) this.segments.delete(number);
    // One at a time, so that dragging the scrub bar does not queue up all that it passes.
    if ([...this.segments.values()].includes(undefined)) return;
    for (let number = this.at; number <= end; ++number) {
      if (this.segments.has(number)) continue;
      this.segments.set(number, undefined);
      replays.segment(this.id, number).then(
        (bytes) => this.segments.set(number, bytes),
        (error) => this.missed(number, error),
      );
      return;
    }
  }
}
