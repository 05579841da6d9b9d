// What the debug overlay shows. The frame loop and the room's socket keep these up to date.

import { signal } from "@preact/signals";
import type { FramePresenter } from "../frame-loop";

export const showsDebugOverlay = signal(false);

export const debugStats = {
  // Running totals.
  frames: 0,
  scriptMs: 0,
  bytesIn: 0,
  bytesOut: 0,
  // As the host last reported them.
  roundTripMs: 0,
  tickMs: 0,
  presenter: undefined as FramePresenter<unknown, unknown> | undefined,
};
