import { t as content } from "./content/messages";
import { t } from "./messages";
import type { FloorInfo, Hero, Item, Trait } from "./wire";

/** The words for a key of the content, if there are any. The game's first catalogue leads, since packs override it. */
export function contentText(key: string, values?: Record<string, string | number>): string | undefined {
  return [t, content].map(({ named }) => named(key, values)).find((text) => text !== key);
}

/** Translates a content name. A name that a custom map defines is shown as it is. */
export const contentName = (group: string, name: string): string => contentText(`${group}.${name}`) ?? name;

export function itemName(item: Item | undefined): string {
  const name = contentName("item", item?.name ?? "");
  const tier = ["", "I", "II", "III", "IV"][item?.tier ?? 0];
  return tier ? t("item.tier", { name, tier }) : name;
}

export const speciesName = (floorInfo: FloorInfo, species: number): string =>
  contentName("unit", floorInfo.species[species]?.name ?? "");

export const className = (floorInfo: FloorInfo, role: number): string =>
  contentName("option.class", floorInfo.classes[role]?.name ?? "");

/** A hero whom no person has taken goes by their class. */
export const heroName = (floorInfo: FloorInfo, hero: Hero | undefined): string =>
  hero ? hero.name || className(floorInfo, hero.role) : "";

export const traitTexts = (group: "trait" | "habit" | "status", traits: Trait[]): string[] =>
  traits.map(({ name, amount }) => contentText(`${group}.${name}`, { amount, count: amount }) ?? name);
