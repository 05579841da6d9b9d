import { type ReadonlySignal, signal } from "@preact/signals";

function watchMedia(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

/** There is no room for a full list of each squad beside the field. */
export const isSmall = watchMedia("(max-width: 1000px), (max-height: 640px), (orientation: portrait)");
/** The field is turned to fill the width. */
export const isUpright = watchMedia("(orientation: portrait)");
