import { computed } from "@preact/signals";
import { watchMedia } from "#web/base/media";
import { device } from "#web/engine/input/device";

/** There is no room for a full list of each squad beside the field. */
const isSmall = watchMedia("(max-width: 1000px), (max-height: 640px), (orientation: portrait)");
/** Squads are shown as portraits, and the controls lie under the thumbs. */
export const isCompact = computed(() => isSmall.value || device.value === "touch");
/** Portrait, in which the field is rotated to fill the width. */
export const isPortrait = watchMedia("(orientation: portrait)");
