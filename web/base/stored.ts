// Values that persist in localStorage.

import { type Signal, signal } from "@preact/signals";

/** A signal that is saved as JSON under "parlor.NAME". Where storage is blocked, it lasts for the visit. */
export function stored<T>(name: string, fallback: T): Signal<T> {
  const key = `parlor.${name}`;
  const value = signal(fallback);
  const load = (): void => {
    const saved = localStorage.getItem(key);
    if (saved !== null && saved !== JSON.stringify(value.peek())) value.value = JSON.parse(saved);
  };
  try {
    load();
    value.subscribe((now) =>
      now !== fallback || localStorage.getItem(key) !== null
        ? localStorage.setItem(key, JSON.stringify(now))
        : undefined,
    );
    window.addEventListener("storage", load);
  } catch (error) {
    console.warn(`${key} cannot be kept`, error);
  }
  return value;
}

export const token = stored("token", "");
export const ownerKey = stored("ownerKey", "");
export const volume = stored("volume", 0.7);
export const muted = stored("muted", false);
export const swapSticks = stored("swapSticks", false);
