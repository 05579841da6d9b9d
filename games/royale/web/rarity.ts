import { Rarity } from "#generated/royale_generated";

/** The colour of each. It is also told by its number of marks: none for a common thing, and up to three. */
export const rarityColours: Record<Rarity, string> = {
  [Rarity.Common]: "#ffe9b0",
  [Rarity.Uncommon]: "#6fe36a",
  [Rarity.Rare]: "#4db4ff",
  [Rarity.Epic]: "#e57bff",
};
