import { t } from "./messages";
import { EventKind, type Item, type Stage, type View } from "./wire";

export interface Line {
  id: number;
  text: string;
  kind: string;
}

let linesWritten = 0;

/** The catalogue's word for a name from the content, which a map may have made up. */
export function contentName(group: string, name: string): string {
  const text = t.named(`${group}.${name}`);
  return text === `${group}.${name}` ? name : text;
}

export function itemName(item: Item | undefined): string {
  const name = contentName("item", item?.name ?? "");
  const tier = ["", "I", "II", "III", "IV"][item?.tier ?? 0];
  return tier ? t("item.tier", { name, tier }) : name;
}

export const speciesName = (stage: Stage, species: number): string =>
  contentName("unit", stage.species[species]?.name ?? "");

export function linesOf(view: View, stage: Stage): Line[] {
  return view.events.flatMap(({ kind, amount, subject }) => {
    const key = `log.${EventKind[kind]}`;
    const text = t.named(key, {
      amount,
      mob: speciesName(stage, subject),
      item: itemName(stage.items[subject]),
    });
    return text === key ? [] : [{ id: ++linesWritten, text, kind: EventKind[kind].toLowerCase() }];
  });
}

/** Of these the log keeps only the latest. */
export function isWarning({ kind }: Line): boolean {
  return ["danger", "noway", "explored"].includes(kind);
}
