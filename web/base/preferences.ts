// The user's preferences, and the values derived from them.

import { computed, effect, signal } from "@preact/signals";
import { watchMedia } from "./media";
import { stored } from "./stored";

export const musicVolume = stored("musicVolume", 0.5);
export const voiceVolume = stored("voiceVolume", 1);
export const sensitivity = stored("sensitivity", 1);
export const interfaceSize = stored("interfaceSize", 1);
export const qualitySetting = stored<"auto" | "low" | "medium" | "high">("quality", "auto");
export const colourBlind = stored("colourBlind", false);
/** Null to follow the system. */
export const reducedMotionSetting = stored<boolean | null>("reducedMotion", null);

const systemReducesMotion = watchMedia("(prefers-reduced-motion: reduce)");
export const reducedMotion = computed(() => reducedMotionSetting.value ?? systemReducesMotion.value);

/** Semantic colours. The second set is distinguishable with any common colour blindness. */
export const palette = computed(() =>
  colourBlind.value
    ? { good: "#4db8ff", bad: "#ff8a1e", players: ["#ffe94d", "#4db8ff", "#e8641e", "#ffffff"] }
    : { good: "#6fe05a", bad: "#ff4a3d", players: ["#ffd83e", "#5cc8ff", "#fb79b4", "#8ef0a0"] },
);

/** Breakpoints are in px, so the interface is scaled up only while the layout keeps at least this size. */
const minLayoutSize = { width: 900, height: 540 };

const measureLargestSize = (): number =>
  Math.max(1, Math.min(innerWidth / minLayoutSize.width, innerHeight / minLayoutSize.height));
export const largestSize = signal(measureLargestSize());

export function applyPreferences(): void {
  const { classList, style } = document.documentElement;
  effect(() => void classList.toggle("still", reducedMotion.value));
  effect(() => void classList.toggle("colour-blind", colourBlind.value));
  effect(() => style.setProperty("--size", String(Math.min(interfaceSize.value, largestSize.value))));
  window.addEventListener("resize", () => {
    largestSize.value = measureLargestSize();
  });
}
