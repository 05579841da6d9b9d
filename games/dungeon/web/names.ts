import { t } from "./messages";
import { EventKind, type FloorInfo, type Item, type View } from "./wire";

export interface Line {
  id: number;
  text: string;
  kind: string;
}

let linesWritten = 0;

/** Translates a content name. A name that a custom map defines is shown as it is. */
export function contentName(group: string, name: string): string {
  const text = t.named(`${group}.${name}`);
  return text === `${group}.${name}` ? name : text;
}

export function itemName(item: Item | undefined): string {
  const name = contentName("item", item?.name ?? "");
  const tier = ["", "I", "II", "III", "IV"][item?.tier ?? 0];
  return tier ? t("item.tier", { name, tier }) : name;
}

export const speciesName = (floorInfo: FloorInfo, species: number): string =>
  contentName("unit", floorInfo.species[species]?.name ?? "");

export function linesOf(view: View, floorInfo: FloorInfo): Line[] {
  return view.events.flatMap(({ kind, amount, subject }) => {
    const key = `log.${EventKind[kind]}`;
    const text = t.named(key, {
      amount,
      mob: speciesName(floorInfo, subject),
      item: itemName(floorInfo.items[subject]),
    });
    return text === key ? [] : [{ id: ++linesWritten, text, kind: EventKind[kind].toLowerCase() }];
  });
}

/** The log keeps only the latest warning of each kind. */
export function isWarning({ kind }: Line): boolean {
  return ["danger", "noway", "explored"].includes(kind);
}
