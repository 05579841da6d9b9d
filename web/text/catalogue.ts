import { computed } from "@preact/signals";
import { locale, spoken } from "./language";
import { packWords, wordsIn } from "./pack-words";

type Plural = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };
type Values = Record<string, string | number>;
export type Messages<Key extends string = string> = Record<Key, string | Plural>;

interface Catalogue<Key> {
  /** The message, with each `{name}` filled in. A plural message is chosen by `count`. */
  (key: Key, values?: Values): string;
  /** For a key that comes from the host or from data. One that has no message stands for itself. */
  named(key: string, values?: Values): string;
}

const plurals = computed(() => new Intl.PluralRules(locale.value));

/** A whole number may be a seed or an id, so it is not grouped. */
const written = (value: string | number): string =>
  typeof value === "number" && !Number.isInteger(value) ? formatNumber(value) : String(value);

export function fillIn(text: string, values: Values): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) => written(values[name] ?? ""));
}

/**
 * The English words of one part of the page. Their translations are in `translations/` beside them, and `scope`
 * names that folder: "shell", a game's id, or that and the path within its `web`. A pack's words are kept under
 * its game's id, so a further catalogue that names the game's kinds gives that id as `packScope`.
 */
export function catalogue<Key extends string>(
  scope: string,
  english: Messages<Key>,
  packScope = scope,
): Catalogue<Key> {
  const named = (asked: string, values: Values = {}): string => {
    const key = packWords.value.get(`${packScope} ${asked}`) ?? asked;
    if (typeof key !== "string") return fillIn(wordsIn(key), values);
    if (!Object.hasOwn(english, key)) return key;
    const message = spoken.value.catalogues[scope]?.[key] ?? english[key as Key];
    const text =
      typeof message === "string"
        ? message
        : (message[plurals.value.select(Number(values.count))] ?? message.other);
    return fillIn(text, values);
  };
  return Object.assign((key: Key, values?: Values) => named(key, values), { named });
}

export const formatNumber = (value: number, options?: Intl.NumberFormatOptions): string =>
  value.toLocaleString(locale.value, options);

export const formatFixed = (value: number, digits: number): string =>
  formatNumber(value, { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: false });
