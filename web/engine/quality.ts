// The graphics quality in use. It changes how many pixels are drawn and how many sparks fly, and never what a
// player can see.

import { computed, signal } from "@preact/signals";
import { qualitySetting } from "../base/preferences";

export const qualities = ["low", "medium", "high"] as const;
export type Quality = (typeof qualities)[number];

/** The frame loop sets it. See quality-governor.ts. */
export const automaticQuality = signal<Quality>("high");

export const quality = computed<Quality>(() =>
  qualitySetting.value === "auto" ? automaticQuality.value : qualitySetting.value,
);

/** Canvas pixels per CSS px at which nothing looks soft. */
export const fullDensity = (): number => Math.min(devicePixelRatio, 2);

/** Canvas pixels per CSS px at the present quality. */
export const pixelDensity = (): number => fullDensity() * { low: 0.5, medium: 0.75, high: 1 }[quality.value];

/** How many of a burst's particles to show. */
export const thinned = (count: number): number =>
  Math.ceil(count * { low: 0.4, medium: 0.7, high: 1 }[quality.value]);
