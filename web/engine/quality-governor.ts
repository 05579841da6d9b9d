// Chooses a quality level from measured frame times. Frames are judged half a second at a time, by their median, so
// one stall changes nothing. Two slow windows in a row lower the level. It rises after a spell at the display's full
// pace, but a level that has proved too slow is tried again only when frames have become clearly cheaper than they
// were, or after a wait that grows with each failure. So it does not flicker between two levels.

const windowMs = 500;
const minFramesInWindow = 3;
/** Under 36 frames a second. */
const slowMs = 28;
/** Over 52 frames a second. */
const smoothMs = 19;
/** A phone that is saving power, and some remote desktops, give 30 frames a second however little is drawn. */
const slowestDisplayMs = 36;
const firstRetryMs = 30_000;

interface Cost {
  /** From one frame to the next. */
  frameMs: number;
  /** Spent in the frame's own script. */
  scriptMs: number;
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

export class QualityGovernor {
  private frames: Cost[] = [];
  private clock = 0;
  private windowBegan = 0;
  private slowWindows = 0;
  private smoothWindows = 0;
  /** A frame is slow only if it also takes longer than this, which is set when the display itself is the limit. */
  private displayMs = 0;
  /** Where the present run of falls began. */
  private fellFrom: { level: number; frameMs: number } | undefined;
  /** When the level last fell, and what frames cost just afterwards. */
  private lastFall: { at: number; cost?: Cost } | undefined;
  private failedRises = 0;
  private roseAt = Number.NEGATIVE_INFINITY;

  /** Levels are from 0 to `highest`. */
  constructor(
    public level: number,
    private readonly highest: number,
  ) {}

  addFrame(cost: Cost): void {
    this.frames.push(cost);
    this.clock += cost.frameMs;
    if (this.clock - this.windowBegan < windowMs || this.frames.length < minFramesInWindow) return;
    const frames = this.frames.splice(0);
    this.windowBegan = this.clock;
    this.judge({
      frameMs: median(frames.map(({ frameMs }) => frameMs)),
      scriptMs: median(frames.map(({ scriptMs }) => scriptMs)),
    });
  }

  private judge(cost: Cost): void {
    if (this.lastFall) this.lastFall.cost ??= cost;
    const isSlow = cost.frameMs > Math.max(slowMs, 1.2 * this.displayMs);
    this.slowWindows = isSlow ? this.slowWindows + 1 : 0;
    this.smoothWindows = cost.frameMs < smoothMs ? this.smoothWindows + 1 : 0;
    if (cost.frameMs < smoothMs) this.displayMs = 0;
    if (!isSlow) this.fellFrom = undefined;
    if (this.slowWindows >= 2) this.level > 0 ? this.fall(cost) : this.undoUselessFalls(cost);
    else if (this.level < this.highest && this.mayRise(cost)) this.rise();
  }

  private fall({ frameMs }: Cost): void {
    if (!this.fellFrom && this.clock - this.roseAt < firstRetryMs) this.failedRises += 1;
    this.fellFrom ??= { level: this.level, frameMs };
    this.lastFall = { at: this.clock };
    this.level -= 1;
    this.slowWindows = 0;
  }

  private undoUselessFalls({ frameMs }: Cost): void {
    const { fellFrom } = this;
    if (!fellFrom || fellFrom.frameMs > slowestDisplayMs || Math.abs(frameMs - fellFrom.frameMs) > 1) return;
    this.level = fellFrom.level;
    this.displayMs = frameMs;
    this.fellFrom = undefined;
  }

  private mayRise({ frameMs, scriptMs }: Cost): boolean {
    const { lastFall, failedRises } = this;
    if (this.smoothWindows < (lastFall ? 4 : 2) * 4 ** failedRises) return false;
    if (!lastFall?.cost) return true;
    const isCheaper = frameMs < 0.75 * lastFall.cost.frameMs || scriptMs < 0.5 * lastFall.cost.scriptMs;
    return isCheaper || this.clock - lastFall.at > firstRetryMs * 4 ** failedRises;
  }

  private rise(): void {
    this.level += 1;
    this.roseAt = this.clock;
    this.smoothWindows = 0;
  }
}
