import { type ReadonlySignal, signal } from "@preact/signals";

/** A CSS media query, as a signal. */
export function watchMedia(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}
