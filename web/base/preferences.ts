// What the settings screen sets, and what follows from it.

import { computed, effect, signal } from "@preact/signals";
import { watchMedia } from "./media";
import { stored } from "./stored";

export const musicVolume = stored("musicVolume", 0.5);
export const voiceVolume = stored("voiceVolume", 1);
export const sensitivity = stored("sensitivity", 1);
export const interfaceSize = stored("interfaceSize", 1);
export const quality = stored<"low" | "medium" | "high">("quality", "high");
export const colourBlind = stored("colourBlind", false);
/** Null to follow the system. */
export const wantsStillness = stored<boolean | null>("reducedMotion", null);

const systemReducesMotion = watchMedia("(prefers-reduced-motion: reduce)");
export const reducedMotion = computed(() => wantsStillness.value ?? systemReducesMotion.value);

/** How many of a canvas's pixels to draw for each CSS px, at most `finest`. */
export function pixelDensity(finest = 2): number {
  return Math.min(devicePixelRatio, finest) * { low: 0.5, medium: 0.75, high: 1 }[quality.value];
}

/** The colours that mean something. The second set is told apart with any common colour blindness. */
export const palette = computed(() =>
  colourBlind.value
    ? { good: "#4db8ff", bad: "#ff8a1e", players: ["#ffe94d", "#4db8ff", "#e8641e", "#ffffff"] }
    : { good: "#6fe05a", bad: "#ff4a3d", players: ["#ffd83e", "#5cc8ff", "#fb79b4", "#8ef0a0"] },
);

/** Layouts change by the window's size in px, so the interface grows only as far as leaves them this much. */
const roomiest = { width: 900, height: 540 };

const measureRoom = (): number =>
  Math.max(1, Math.min(innerWidth / roomiest.width, innerHeight / roomiest.height));
export const largestSize = signal(measureRoom());

export function applyPreferences(): void {
  const { classList, style } = document.documentElement;
  effect(() => void classList.toggle("still", reducedMotion.value));
  effect(() => void classList.toggle("colour-blind", colourBlind.value));
  effect(() => style.setProperty("--size", String(Math.min(interfaceSize.value, largestSize.value))));
  window.addEventListener("resize", () => {
    largestSize.value = measureRoom();
  });
}
