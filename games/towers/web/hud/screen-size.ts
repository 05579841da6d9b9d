import { watchMedia } from "#web/base/media";

/** There is room for a whole enemy card, and for the sends beside the towers. The style sheets have the same query. */
export const roomy = watchMedia("(min-width: 1101px) and (min-height: 521px)");

/** A phone on its side. */
export const low = watchMedia("(max-height: 520px) and (orientation: landscape)");
