import { watchMedia } from "#web/base/media";

/** There is no room for a full list of each squad beside the field. */
export const isSmall = watchMedia("(max-width: 1000px), (max-height: 640px), (orientation: portrait)");
/** Portrait, in which the field is rotated to fill the width. */
export const isPortrait = watchMedia("(orientation: portrait)");
