import { lookOf } from "#web/engine/looks";
import { wordsIn } from "#web/text/pack-words";
import { t } from "./messages";

function valueName(family: string, value: string): string {
  const [madeOf = "", kind] = value.split("-");
  if (kind !== undefined) return t.named(`made.${madeOf}`, { 0: valueName(madeOf, kind) });
  const own = t.named(`${family}.${value}`);
  return own === `${family}.${value}` ? t.named(value) : own;
}

/** From an item's title, such as "log dark_oak" or "slab brick-clay". */
export function blockName(title: string): string {
  const look = lookOf("blocks", title);
  if (look) return wordsIn(look.name);
  const [family = "", ...values] = title.split(" ");
  if (values.length > 0 && t.named(title) !== title) return t.named(title);
  const name = t.named(
    family,
    Object.fromEntries(values.map((value, place) => [place, valueName(family, value)])),
  );
  return name.charAt(0).toLocaleUpperCase() + name.slice(1);
}

/** What else somebody might type to find the item. */
export function otherWordsFor(title: string): string {
  const keys = title.split(/[ -]/).map((word) => `also.${word}`);
  return keys.map((key) => t.named(key).replace(key, "")).join(" ");
}
